"""`focal sim` and `focal robot`."""

import shlex
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from focal_bringup.commands.settings_options import with_settings
from focal_bringup.graph import RobotOptions, SimOptions, robot_graph, sim_graph
from focal_bringup.node_spec import Graph
from focal_core.errors import InputError
from focal_core.settings import Settings

HostArgument = Annotated[str, typer.Argument(metavar="HOST", help="Pepper's address.")]


@with_settings
def sim(*, settings: SimOptions) -> None:
    """Teach a simulated Pepper in Gazebo."""
    is_typed = settings.teacher == "keyboard" and not settings.robot_only
    cure = "run this in one, or let the simulator answer: --teacher auto"
    _run(_robot_only_graph if settings.robot_only else sim_graph, settings, cure * is_typed)


@with_settings
def robot(nao_ip: HostArgument, *, settings: RobotOptions) -> None:
    """Teach a real Pepper. Starts naoqi_driver, unless one runs in this ROS domain."""
    _run(robot_graph, settings, "run this in one, or use pepper.launch.py and answer on the page")


def _robot_only_graph(options: SimOptions, scratch: Path) -> Graph:
    """Also prints the command that joins the simulation, which is confined like any other."""
    graph = sim_graph(options, scratch)
    variables = {name: value for name, value in graph.environment.items() if name != "TMPDIR"}
    unset = [f"--unset={name}" for name, value in variables.items() if value is None]
    assigned = [f"{name}={value}" for name, value in variables.items() if value is not None]
    launch = "ros2 launch focal_bringup pepper.launch.py nao_ip:=127.0.0.1"
    port = graph.nodes[-1].parameters["nao_port"]
    print(f"{shlex.join(['env', *unset, *assigned])} {launch} nao_port:={port}", flush=True)
    return graph


def _require_terminal(cure: str) -> None:
    try:
        Path("/dev/tty").open("rb").close()
    except OSError:
        raise InputError(f"there is no terminal to type answers in; {cure}") from None


def _run(make: Callable[[Settings, Path], Graph], options: Settings, no_terminal: str) -> None:
    """`no_terminal` says what to do without one; empty if none is needed."""
    from focal_bringup.ros.supervisor import run_graph

    if no_terminal:
        _require_terminal(no_terminal)
    with tempfile.TemporaryDirectory(prefix="focal-", ignore_cleanup_errors=True) as scratch:
        raise typer.Exit(run_graph(make(options, Path(scratch))))
