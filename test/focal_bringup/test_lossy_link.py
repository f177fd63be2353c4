"""A round with the hand camera on a second host, at two frames a second and 10% packet loss."""

import json
import os
import re
import shutil
import subprocess
import sys
import uuid
from contextlib import ExitStack
from pathlib import Path

import pytest
from support import far_camera

WIFI_PROFILE = Path(__file__).parents[2] / "docker/wifi.xml"
LOSS = """table netdev air { chain lossy {
    type filter hook ingress device "air" priority 0; numgen random mod 10 == 0 counter drop;
}; }"""
# The simulator's graph, with arm_sweep taking its hand camera from the other host.
ROUND = """
import sys, tempfile, pathlib
from focal_bringup.graph import SimOptions, sim_graph
from focal_bringup.node_spec import Graph
from focal_bringup.ros.supervisor import run_graph
options = SimOptions(teacher="auto", rounds=1, seed=1, report=sys.argv[1] + "/report.json")
graph = sim_graph(options, pathlib.Path(sys.argv[1]))
next(x for x in graph.nodes if x.executable == "arm_sweep").parameters["hand_camera"] = "pi"
sys.exit(run_graph(Graph(graph.nodes)))
"""


def ip(*arguments, **options):
    return subprocess.run(["ip", *arguments], check=True, capture_output=True, text=True, **options)


@pytest.fixture
def hosts():
    """Two network namespaces that reach only each other."""
    if os.geteuid() or not shutil.which("nft"):
        pytest.skip("it needs root and nftables")
    computer, pi = names = [f"focal-{uuid.uuid4().hex[:8]}" for _ in range(2)]
    with ExitStack() as stack:
        for name in names:
            ip("netns", "add", name)
            stack.callback(ip, "netns", "delete", name)
        ip("-n", computer, "link", "add", "air", "type", "veth", "peer", "air", "netns", pi)
        for number, name in enumerate(names, 1):
            ip("-n", name, "address", "add", f"10.77.0.{number}/24", "dev", "air")
            ip("-n", name, "link", "set", "lo", "up", "multicast", "on")
            ip("-n", name, "link", "set", "air", "up")
            ip("-n", name, "route", "add", "224.0.0.0/4", "dev", "air")
            ip("netns", "exec", name, "nft", "-f", "-", input=LOSS)
        yield [["ip", "netns", "exec", name, sys.executable] for name in names]


def test_a_round_completes_with_all_its_views(hosts, tmp_path):
    computer, pi = hosts
    plain = {k: v for k, v in os.environ.items() if not k.endswith("DEFAULT_PROFILES_FILE")}
    wifi = plain | {"FASTRTPS_DEFAULT_PROFILES_FILE": str(WIFI_PROFILE)}
    tap = subprocess.Popen(
        [*computer, far_camera.__file__, "tap"], stdout=subprocess.PIPE, env=plain
    )
    camera = subprocess.Popen([*pi, far_camera.__file__, "serve"], stdin=tap.stdout, env=wifi)
    try:
        subprocess.run([*computer, "-c", ROUND, tmp_path], env=plain, check=True, timeout=300)
    finally:
        for process in (camera, tap):
            process.kill()
            process.wait()
    (played,) = json.loads((tmp_path / "report.json").read_text())["rounds"]
    print(played["seconds"], "seconds")
    assert played["label"] and played["contacts"] == 0 and played["captures"][0]["whole"] >= 12
    rules = ip(*computer[1:4], "nft", "list", "ruleset").stdout
    assert int(re.search(r"packets (\d+)", rules)[1]) > 100
