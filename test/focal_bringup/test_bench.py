import json
import subprocess
import sys

from support.commands import refusal

BRIEFLY = """
from focal_bringup import cli
from focal_bringup.bench import timing, workload
from focal_bringup.ros import bench_nodes
timing._ENOUGH_S, workload.PAPER_VIEWS, workload._PHOTOS = 0, 3, 2
bench_nodes._SWEEP_S, bench_nodes._ROUNDS, bench_nodes._LIVE_FRAMES = 0.1, 1, 3
cli.main()
"""


def test_every_interface_is_timed_in_both_profiles():
    command = [sys.executable, "-c", BRIEFLY, "bench", "--json", "--lessons", "20", "--no-large"]
    results = json.loads(subprocess.check_output(command))
    assert {"round", "update", "embed", "cli_help", "page_open", "ros_live", "replay"} <= {*results}
    assert all(row.keys() == {"paper_ms", "default_ms"} for row in results.values())
    assert "use python, commands" in refusal("bench", "--only", "pyhton")
