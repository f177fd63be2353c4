"""Starting a graph where `ros2 launch` is absent, and leaving no process behind."""

import json
import os
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ament_index_python.packages import get_package_prefix

from focal_bringup.node_spec import Graph, NodeSpec
from focal_core.errors import FocalError
from focal_core.processes import end_with_parent

_GRACE_S = 8.0
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def run_graph(graph: Graph) -> int:
    """Run until a node ends or a signal comes. Returns the exit status."""
    received: list[int] = []
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda number, _: received.append(number))
    with started(graph) as processes:
        while not received:
            for node, process in zip(graph.nodes, processes, strict=True):
                status = process.poll()
                if status is not None and not received:
                    if status < 0:
                        name = signal.Signals(-status).name
                        raise FocalError(f"the {node.executable} node was killed by {name}")
                    return status
            time.sleep(0.05)
    return 128 + received[0]


@contextmanager
def started(graph: Graph, *, log_level: str = "info") -> Iterator[list[subprocess.Popen[bytes]]]:
    """The graph's processes. They are asked to stop on leaving, and killed if they do not."""
    variables = {"RCUTILS_CONSOLE_OUTPUT_FORMAT": "[{name}] {message}"}
    merged = {**variables, **os.environ, **graph.environment}
    environment = {name: value for name, value in merged.items() if value is not None}
    processes: list[subprocess.Popen[bytes]] = []
    try:
        for node in graph.nodes:
            command = [*_command(node), "--log-level", log_level]
            processes.append(subprocess.Popen(command, env=environment, preexec_fn=end_with_parent))
        yield processes
    finally:
        for process in processes:
            process.terminate()
        deadline = time.monotonic() + _GRACE_S
        for process in processes:
            with suppress(subprocess.TimeoutExpired):
                process.wait(max(0, deadline - time.monotonic()))
            process.kill()
            process.wait()


def _command(node: NodeSpec) -> list[str]:
    program = Path(get_package_prefix(node.package), "lib", node.package, node.executable)
    command = [str(program), "--ros-args", "--disable-external-lib-logs"]
    for name, value in node.parameters.items():
        # JSON is YAML, and its quotes keep a path such as "123" or "no" a string.
        command += ["-p", f"{name}:={json.dumps(value, ensure_ascii=False)}"]
    return command
