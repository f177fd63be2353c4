"""`focal sim` and `focal robot`."""

import sys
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


@with_settings
def sim(*, settings: SimOptions) -> None:
    """Teach a simulated Pepper in Gazebo."""
    if settings.teacher == "keyboard":
        _require_terminal("run this in one, or let the simulator answer: --teacher auto")
    _run(sim_graph, settings)


@with_settings
def robot(
    host: Annotated[str, typer.Argument(help="Pepper's address, as given to naoqi_driver.")],
    *,
    settings: RobotOptions,
) -> None:
    """Teach a real Pepper, whose naoqi_driver is running in this ROS domain."""
    _require_terminal("run this in one, or use pepper.launch.py and answer through ROS")
    print(
        "focal: using the naoqi_driver of this ROS domain; if none runs, start it with: "
        f"ros2 launch naoqi_driver naoqi_driver.launch.py nao_ip:={host}",
        file=sys.stderr,
    )
    _run(robot_graph, settings)


def _require_terminal(cure: str) -> None:
    try:
        Path("/dev/tty").open("rb").close()
    except OSError:
        raise InputError(f"there is no terminal to type answers in; {cure}") from None


def _run(make: Callable[[Settings, Path], Graph], options: Settings) -> None:
    from focal_bringup.ros.supervisor import run_graph

    with tempfile.TemporaryDirectory(prefix="focal-", ignore_cleanup_errors=True) as scratch:
        raise typer.Exit(run_graph(make(options, Path(scratch))))
