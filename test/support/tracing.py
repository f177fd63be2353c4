"""What a command and all its children ask of the network, by strace."""

import ipaddress
import re
import shutil
import subprocess

import pytest

ADDRESS = re.compile(r'inet_addr\("([^"]+)"\)|inet_pton\(AF_INET6, "([^"]+)"')
LOOK_UP = re.compile(r'"/etc/(hosts|resolv\.conf)"|htons\(53\)')
LOOPBACK = "[16777343]"
"""127.0.0.1, as strace shows the value of an option."""
GAZEBO_GROUP = "239.255.0.7"
"""Gazebo finds its peers there, on the interface that its sockets choose, which is traced too."""


def traced(command, trace):
    if not shutil.which("strace"):
        pytest.skip("strace is not installed")
    calls = "trace=connect,sendto,sendmsg,sendmmsg,setsockopt,openat"
    return ["strace", "-fqq", "--seccomp-bpf", "-s8", "-e", calls, "-o", trace, *map(str, command)]


def leaving(trace):
    """The calls that look up a name, or address anything but loopback."""
    return [
        line
        for line in trace.read_text().splitlines()
        if LOOK_UP.search(line)
        or ("IP_MULTICAST_IF" in line and LOOPBACK not in line)
        or not all(stays(v4 or v6) for v4, v6 in ADDRESS.findall(line))
    ]


def stays(address):
    return address == GAZEBO_GROUP or ipaddress.ip_address(address).is_loopback


def attempts_to_leave(command, folder):
    done = subprocess.run(traced(command, folder / "trace"), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return leaving(folder / "trace")
