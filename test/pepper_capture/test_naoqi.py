"""Our NAOqi client against the simulator's services, over the real protocol."""

import select
import socket
import ssl
import subprocess
import threading
from contextlib import closing, suppress

import pytest

from focal_bringup.confinement import unused_port
from focal_core.errors import MotionError
from focal_core.libqi import qi
from focal_sim.naoqi_services import NaoqiServer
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


def pass_through_tls(listener, context, port, heard):
    """qi's Python side cannot serve TLS, so this unwraps one connection for the simulator."""
    with (
        context.wrap_socket(listener.accept()[0], server_side=True) as outer,
        socket.create_connection(("127.0.0.1", port)) as inner,
        suppress(OSError),
    ):
        while True:
            for source in select.select([outer, inner], [], [])[0]:
                if not (data := source.recv(1 << 16)):
                    return
                heard.append(data)
                (inner if source is outer else outer).sendall(data)


def test_a_password_goes_through_tls_and_into_no_message(port, tmp_path, monkeypatch, capfd):
    key, certificate, heard = tmp_path / "key", tmp_path / "certificate", []
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=pepper"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    monkeypatch.setenv(PASSWORD_VARIABLE, "hunter2")
    with pytest.raises(NaoqiError, match=r"tcps://127\.0\.0\.1") as refusal:
        client(unused_port())
    with socket.create_server(("127.0.0.1", 0)) as listener:
        arguments = (listener, context, port, heard)
        threading.Thread(target=pass_through_tls, args=arguments, daemon=True).start()
        with client(listener.getsockname()[1]) as naoqi:
            assert naoqi.state()["life"] == "solitary"
    assert b"hunter2" in b"".join(heard)
    assert "hunter2" not in str(refusal.value) + "".join(capfd.readouterr())
