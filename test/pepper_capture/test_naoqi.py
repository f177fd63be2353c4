"""Our NAOqi client against the simulator's services, over the real protocol."""

import subprocess
from contextlib import closing

import pytest

from focal_bringup.confinement import unused_port
from focal_core.errors import MotionError
from focal_core.libqi import qi
from focal_sim.naoqi_services import ALAutonomousLife, ALMemory, ALMotion, NaoqiServer
from focal_sim.simulated_naoqi import SimulatedNaoqi
from pepper_capture.naoqi import Naoqi, NaoqiError
from pepper_capture.settings import PASSWORD_VARIABLE, NaoqiSettings

READY = {"life": "disabled", "awake": True, "arms": [False, False]}


@pytest.fixture
def port():
    port = unused_port()
    with closing(NaoqiServer(SimulatedNaoqi(awake=False), port)):
        yield port


def client(port):
    return closing(Naoqi(NaoqiSettings("127.0.0.1", port), timeout_s=0))


def test_the_robot_is_readied_and_a_later_run_restores_what_a_halted_one_could_not(port):
    with client(port) as first:
        found = first.state()
        first.prepare()
        first.restore(may_move=False)
        assert first.state() == READY != found
    with client(port) as second:
        second.prepare()
        second.restore(may_move=True)
        assert second.state() == found | {"awake": True}


def test_a_resting_robot_goes_back_to_rest_and_one_in_safeguard_is_left_alone(port):
    session = qi.Session()
    session.connect(f"tcp://127.0.0.1:{port}")
    life = session.service("ALAutonomousLife")
    life.setState("disabled")
    with client(port) as naoqi:
        naoqi.prepare()
        naoqi.restore(may_move=True)
        assert not naoqi.state()["awake"]
        life.setState("safeguard")
        with pytest.raises(MotionError, match="safeguard"):
            naoqi.prepare()
    session.close()


def test_a_password_selects_tls_and_appears_in_no_message(tmp_path, monkeypatch, capfd):
    key, certificate, port = tmp_path / "key", tmp_path / "certificate", unused_port()
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=pepper"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True)
    monkeypatch.setenv(PASSWORD_VARIABLE, "hunter2")
    with pytest.raises(NaoqiError, match=f"tcps://127.0.0.1:{port}") as refusal:
        client(port)
    robot, server = SimulatedNaoqi(awake=True), qi.Session()
    assert server.setIdentity(str(key), str(certificate))
    server.listenStandalone(f"tcps://127.0.0.1:{port}")
    memory = ALMemory(robot)
    for service in (memory, ALMotion(robot, memory), ALAutonomousLife(robot, "disabled")):
        server.registerService(type(service).__name__, service)
    with closing(server), client(port) as naoqi:
        assert naoqi.state() == READY
    assert "hunter2" not in str(refusal.value) + "".join(capfd.readouterr())
