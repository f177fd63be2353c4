"""What a lab runs on its robot, unchanged, on the simulator's stand-in for one."""

import shlex
import shutil
import subprocess
from contextlib import closing
from types import SimpleNamespace

import pexpect
import pytest
from support.commands import Family, focal, in_terminal

from focal_learner.profiles import PROFILES
from pepper_capture.naoqi import Naoqi
from pepper_capture.settings import NaoqiSettings


@pytest.fixture(scope="module")
def pepper():
    command = ["focal", "sim", "--robot-only", "--seed", "1", "--depth", "stereo"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as simulator:
        try:
            words = shlex.split(simulator.stdout.readline())
            port = int(words[-1].removeprefix("nao_port:="))
            with closing(Naoqi(NaoqiSettings("127.0.0.1", port), timeout_s=90)) as naoqi:
                env = words[: words.index("ros2")]
                yield SimpleNamespace(launch=words, env=env, port=str(port), state=naoqi.state)
        finally:
            simulator.terminate()


def test_the_doctor_passes_a_sound_robot_and_names_what_is_missing(pepper):
    doctor = [*pepper.env, "focal", "doctor", "127.0.0.1", "--nao-port", pepper.port]
    done = subprocess.run(
        [*doctor, "--detector", "none", "--timeout", "40"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "640x360 16UC1" in done.stdout and "image_raw/compressed" in done.stdout
    assert not pepper.state()["awake"]
    alone = focal("doctor", "--timeout", 0.2, "--checkpoint", "absent.pt")
    problems = [line for line in alone.stdout.splitlines() if line.startswith("FIX")]
    assert alone.returncode == 1 and len(problems) == 6 and "absent.pt" in problems[0]


@pytest.mark.parametrize("launcher", ["focal", "ros2"])
def test_a_round_wakes_the_robot_and_leaving_restores_it(pepper, tmp_path, launcher):
    if not shutil.which(launcher):
        pytest.skip("the ros2 command is not installed")
    memory = tmp_path / "m.db"
    command = [*pepper.launch, "detector:=none", f"memory:={memory}", f"record:={tmp_path / 'bag'}"]
    if launcher == "focal":
        command = [*pepper.env, "focal", "robot", "127.0.0.1", "--nao-port", pepper.port]
        command += ["--detector", "none", "--memory", str(memory), "--record", f"{tmp_path}/bag"]
    terminal = in_terminal(command, Family())
    terminal.expect("press Enter")
    terminal.sendline("")
    terminal.expect("What is this")
    assert "out of reach" not in terminal.before
    assert pepper.state() == {"life": "disabled", "awake": True, "arms": [False, False]}
    terminal.sendline("mug")
    terminal.expect("press Enter")
    terminal.sendintr()
    terminal.expect(pexpect.EOF)
    assert "Traceback" not in terminal.before
    assert pepper.state() == {"life": "solitary", "awake": True, "arms": [True, True]}
    assert PROFILES["default"].memory(memory).classes() == {"mug": 1}
    assert (tmp_path / "bag/metadata.yaml").exists()
