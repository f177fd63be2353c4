"""What a command and all its children ask of the network, by strace."""

import ipaddress
import re
import shutil
import subprocess

import pytest

ADDRESS = re.compile(r'inet_addr\("([^"]+)"\)|inet_pton\(AF_INET6, "([^"]+)"')
LOOK_UP = re.compile(r'"/etc/(hosts|resolv\.conf)"|htons\(53\)')


def traced(command, trace):
    if not shutil.which("strace"):
        pytest.skip("strace is not installed")
    calls = "trace=connect,sendto,sendmsg,sendmmsg,openat"
    return ["strace", "-fqq", "--seccomp-bpf", "-s0", "-e", calls, "-o", trace, *map(str, command)]


def leaving(trace):
    """The calls that look up a name, or address anything but loopback."""
    return [
        line
        for line in trace.read_text().splitlines()
        if LOOK_UP.search(line)
        or any(not ipaddress.ip_address(v4 or v6).is_loopback for v4, v6 in ADDRESS.findall(line))
    ]


def attempts_to_leave(command, folder):
    done = subprocess.run(traced(command, folder / "trace"), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return leaving(folder / "trace")
