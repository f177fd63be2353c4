"""The trials that are too long for CI. Each exits with 1 if it fails.

./run exec python test/soak.py kills [KILLS]
./run exec python test/soak.py bag BAG [ROUNDS]
./run exec python test/soak.py sim [MINUTES [OPTION...]]
"""

import queue
import re
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil
from support.kills import kill_while_teaching

HANG_S = 300
GROWTH = 0.1
PLAY = """
import sys, pathlib
from focal_bringup.graph import ReplayOptions, replay_graph
from focal_bringup.ros.supervisor import run_graph
sys.exit(run_graph(replay_graph(ReplayOptions(bag=sys.argv[1]), pathlib.Path(sys.argv[1]))))
"""


def kills(folder, count=500):
    acknowledged, torn = kill_while_teaching(folder / "m.db", int(count), seed=1)
    print(f"{count} kills, {torn} inside a transaction; all {acknowledged} lessons are there")


def bag(folder, path, rounds=1000):
    """The bag is played over and over, as the parts of a split one."""
    from focal_eval.bags.recording import Recording
    from focal_eval.bags.settings import BagSettings

    (file,) = Path(path).resolve().glob("*.mcap")
    for part in range(int(rounds) // sum(1 for _ in Recording(file, BagSettings()).rounds()) + 2):
        (folder / f"part_{part}.mcap").symlink_to(file)
    watch([sys.executable, "-c", PLAY, folder], lambda count, _: count / int(rounds))


def sim(_, minutes=60, *options):
    watch(["focal", "sim", "--teacher", "auto", *options], lambda _, s: s / 60 / float(minutes))


def resident_mb(process):
    sizes, own = {}, 0
    for child in process.children(recursive=True):
        with suppress(psutil.Error):
            name = "gazebo" if "gz" in child.name() else child.name()
            sizes[name] = sizes.get(name, 0) + (memory := child.memory_info()).rss / 2**20
            own += (memory.rss - memory.shared) / 2**20
    # A system that drops idle pages of libraries could hide a leak in the total.
    return sizes | {"all": sum(sizes.values()), "all but files": own}


def watch(command, progress):
    """Memory is read as each round begins, until `progress` of rounds and seconds reaches 1."""
    begun, samples, start = queue.SimpleQueue(), [], time.monotonic()
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as process:

        def listen():
            for line in process.stderr:
                print(line, end="", file=sys.stderr)
                if re.search(r"playing round|table \d+ is set", line):
                    begun.put(True)
            begun.put(False)

        threading.Thread(target=listen, daemon=True).start()
        try:
            while not samples or samples[-1][0] < 1:
                assert begun.get(timeout=HANG_S), "it ended early"
                share = progress(len(samples), time.monotonic() - start)
                samples.append((share, resident_mb(process)))
        finally:
            process.terminate()
    first, *_, last = later = [sizes for share, sizes in samples if share >= 0.1]
    print(f"{len(samples) - 1} rounds in {(time.monotonic() - start) / 60:.0f} minutes")
    for name in first:
        most = max(sizes.get(name, 0) for sizes in later)
        print(f"{name}: {first[name]:.0f} MB at a tenth, {last[name]:.0f} last, {most:.0f} at most")
    for total in ("all", "all but files"):
        assert max(sizes[total] for sizes in later) < (1 + GROWTH) * first[total]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        {"kills": kills, "bag": bag, "sim": sim}[sys.argv[1]](Path(scratch), *sys.argv[2:])
