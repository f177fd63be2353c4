"""Traces of system calls show that no command reaches for anything but loopback."""

import pytest
from support.pictures import write_dataset
from support.tracing import attempts_to_leave


def test_the_trace_sees_a_name_being_looked_up(tmp_path):
    """Only in the machine's own table of hosts."""
    script = "import socket; socket.getaddrinfo('localhost', 80)"
    assert attempts_to_leave(["python", "-c", script], tmp_path)


@pytest.mark.parametrize("command", ["teach", "sim"])
def test_nothing_leaves_the_machine(tmp_path, monkeypatch, command):
    if command == "teach":  # With an empty cache, so that the network is compiled.
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
        arguments = ["--dataset", write_dataset(tmp_path / "set", objects=1)]
    else:
        arguments = ["--teacher", "auto", "--rounds", 1, "--sweep", "none"]
    arguments += ["--memory", tmp_path / "m.db"]
    assert attempts_to_leave(["focal", command, *arguments], tmp_path) == []
