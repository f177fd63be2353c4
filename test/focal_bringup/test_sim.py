"""Whole rounds in real Gazebo, with the nodes as separate processes."""

import json
import shutil
import signal

import pexpect
import pytest
from support.commands import Family, focal, in_terminal, refusal
from support.ros import eventually

from focal_learner.profiles import PROFILES


def simulate(tmp_path, *options):
    family, report = Family(), tmp_path / "report.json"
    done = focal("sim", "--teacher", "auto", "--report", report, *options, **family.variables)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    eventually(lambda: not family.alive(), timeout_s=5)
    return json.loads(report.read_text())["rounds"], done.stderr


def test_rounds_find_sweep_and_learn_and_a_restart_carries_on(run, tmp_path):
    memory = shutil.copy(run / "memory.db", tmp_path / "m.db")
    rounds = json.loads((run / "results.json").read_text())["rounds"]
    for played in rounds:
        assert (played["on_table"], played["found"], played["contacts"]) == (5, 5, 0)
        capture = played["captures"][-1]
        assert capture["whole"] >= 12 and capture["span_deg"] >= 60
        assert capture["object"].startswith(played["label"])
    labels = {played["label"] for played in rounds}
    assert set(PROFILES["default"].memory(memory).classes()) == labels and len(labels) == 2

    later, log = simulate(
        tmp_path, "--rounds", 4, "--seed", 2, "--memory", memory, "--sweep", "none"
    )
    assert "m.db: 2" in log and not any(played["views"] for played in later)
    seen = [one for played in later for one in played["objects"] if one["truth"] in labels]
    assert any(one["named"] == one["truth"] for one in seen)


def test_the_paper_profile_sweeps_every_scanned_object(unpack, tmp_path):
    scanned = unpack("objects")
    for name in ("mug/ycb_mug", "fruit/ycb_banana"):
        shutil.copytree(scanned / name, tmp_path / "objects" / name)
    options = ("--rounds", 1, "--profile", "paper", "--objects", tmp_path / "objects")
    (played,), _ = simulate(tmp_path, *options, "--save-views", tmp_path / "views")
    assert (played["found"], played["sweeps"], played["contacts"]) == (2, 2, 0)
    assert played["label"] in ("mug", "fruit")
    assert len(list((tmp_path / "views/hand").glob("*/*/*.png"))) == played["views"]


def test_a_typed_name_is_learned_and_ctrl_c_leaves_nothing_behind(tmp_path):
    family, memory = Family(), tmp_path / "m.db"
    terminal = in_terminal(["focal", "sim", "--sweep", "none", "--memory", str(memory)], family)
    terminal.sendline("typed too early")
    terminal.expect("What is this")
    assert "▀" in terminal.before
    terminal.sendline("x" * 300)
    terminal.expect("Not learned: a name has at most.*What is this")
    terminal.sendline(" Café [bold]Mug ")
    terminal.expect_exact("learned: café [bold]mug")
    terminal.expect("Enter alone skips it")
    terminal.sendline("")
    terminal.expect("table 3 is set")
    terminal.sendintr()
    terminal.expect(pexpect.EOF)
    assert "Traceback" not in terminal.before and terminal.wait() == 130
    eventually(lambda: not family.alive(), timeout_s=5)
    assert PROFILES["default"].memory(memory).classes() == {"café [bold]mug": 1}


@pytest.mark.parametrize(
    ("moment", "number"), [("starting Gazebo", signal.SIGINT), ("closer look", signal.SIGKILL)]
)
def test_no_process_outlives_the_command(moment, number):
    family = Family()
    terminal = in_terminal(["focal", "sim", "--teacher", "auto"], family)
    terminal.expect(moment)
    assert len(family.alive()) > 5
    terminal.kill(number)
    eventually(lambda: not family.alive(), timeout_s=20)
    assert "Traceback" not in terminal.read()


def test_a_node_that_is_killed_is_named_and_ends_the_rest():
    family = Family()
    terminal = in_terminal(["focal", "sim", "--teacher", "auto"], family)
    terminal.expect("closer look")
    next(process for process in family.alive() if process.name() == "arm_sweep").kill()
    terminal.expect("the arm_sweep node was killed by SIGKILL")
    eventually(lambda: not family.alive(), timeout_s=20)


def test_no_terminal_and_a_bad_mesh_are_named(tmp_path):
    assert "--teacher auto" in refusal("sim")
    (tmp_path / "mug/bad").mkdir(parents=True)
    (tmp_path / "mug/bad/bad.obj").write_text("rubbish")
    assert "bad.obj" in refusal("sim", "--teacher", "auto", "--objects", tmp_path)


def test_the_launch_file_runs_a_round(tmp_path):
    if not shutil.which("ros2"):
        pytest.skip("the ros2 command is not installed")
    family, memory = Family(), tmp_path / "m.db"
    command = ["ros2", "launch", "focal_bringup", "gazebo.launch.py", "rounds:=1"]
    terminal = in_terminal([*command, f"memory:={memory}"], family)
    terminal.expect("What is this")
    terminal.sendline("mug")
    terminal.expect(pexpect.EOF)
    assert "Traceback" not in terminal.before and terminal.wait() == 0
    assert PROFILES["default"].memory(memory).classes() == {"mug": 1}
