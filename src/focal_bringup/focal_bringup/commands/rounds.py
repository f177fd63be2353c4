"""`focal sim` and `focal robot`."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from focal_bringup.commands.options import MemoryOption, ProfileOption
from focal_bringup.graph import Graph, RobotOptions, SimOptions, robot_graph, sim_graph
from focal_core.errors import InputError
from focal_core.settings import Settings, fields_of, read_settings


def _option(name: str, **more: Any) -> Any:
    """An option described as its launch argument is."""
    return typer.Option(help=fields_of(SimOptions)[name].metadata["description"] + ".", **more)


Sweep = Annotated[Literal["chosen", "all", "none"] | None, _option("sweep")]
Detector = Annotated[Literal["retinanet", "none"], _option("detector")]
Checkpoint = Annotated[Path | None, _option("checkpoint", metavar="FILE")]
Voice = Annotated[Literal["computer", "pepper", "none"], _option("voice")]


def sim(
    teacher: Annotated[Literal["keyboard", "auto"], _option("teacher")] = "keyboard",
    sweep: Sweep = None,
    rounds: Annotated[int, _option("rounds")] = SimOptions.rounds,
    objects: Annotated[Path | None, _option("objects", metavar="DIR")] = None,
    seed: Annotated[int, _option("seed")] = SimOptions.seed,
    report: Annotated[Path | None, _option("report", metavar="FILE")] = None,
    save_views: Annotated[Path | None, _option("save_views", metavar="DIR")] = None,
    gui: Annotated[bool, _option("gui")] = SimOptions.gui,
    profile: ProfileOption = "default",
    memory: MemoryOption = None,
    detector: Detector = "none",
    checkpoint: Checkpoint = None,
    voice: Voice = "computer",
) -> None:
    """Teach a simulated Pepper in Gazebo."""
    given = dict(locals())
    if teacher == "keyboard":
        _require_terminal("run this in one, or let the simulator answer: --teacher auto")
    _run(SimOptions, sim_graph, given)


def robot(
    host: Annotated[str, typer.Argument(help="Pepper's address, as given to naoqi_driver.")],
    sweep: Sweep = None,
    profile: ProfileOption = "default",
    memory: MemoryOption = None,
    detector: Detector = "retinanet",
    checkpoint: Checkpoint = None,
    voice: Voice = "pepper",
) -> None:
    """Teach a real Pepper, whose naoqi_driver is running in this ROS domain."""
    given = dict(locals())
    _require_terminal("run this in one, or use pepper.launch.py and answer through ROS")
    print(
        "focal: using the naoqi_driver of this ROS domain; if none runs, start it with: "
        f"ros2 launch naoqi_driver naoqi_driver.launch.py nao_ip:={given.pop('host')}",
        file=sys.stderr,
    )
    _run(RobotOptions, robot_graph, given)


def _require_terminal(cure: str) -> None:
    try:
        Path("/dev/tty").open("rb").close()
    except OSError:
        raise InputError(f"there is no terminal to type answers in; {cure}") from None


def _run(
    kind: type[Settings], make: Callable[[Settings, Path], Graph], given: dict[str, Any]
) -> None:
    from focal_bringup.ros.supervisor import run_graph

    options = read_settings(kind, {name: v for name, v in given.items() if v is not None})
    with tempfile.TemporaryDirectory(prefix="focal-", ignore_cleanup_errors=True) as scratch:
        raise typer.Exit(run_graph(make(options, Path(scratch))))
