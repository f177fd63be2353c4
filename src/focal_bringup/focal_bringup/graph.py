"""The node graph, as plain data. The launch files and the `focal` command both start it."""

import dataclasses
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from focal_bringup.confinement import confined_environment, unused_port
from focal_bringup.node_spec import Graph, NodeSpec
from focal_bringup.teacher_nodes import VOICE, VOICES, TeacherOptions, teacher_nodes
from focal_core.errors import InputError
from focal_core.settings import fields_of, setting
from focal_eval.bags.settings import PlayerSettings, RecordSettings
from focal_learner.profiles import PROFILES, ProfileSettings
from focal_perception.settings import DETECTOR, DETECTORS, FinderSettings, LocalizerSettings
from focal_sim.settings import FaultSettings, StageSettings
from pepper_capture.settings import PASSWORD_VARIABLE, HandCameraSettings, NaoqiSettings

_DEPTH = "The depth camera; none needs a detector and table_height"


@dataclass(frozen=True)
class _SharedOptions(TeacherOptions, FinderSettings, ProfileSettings):
    depth: str = setting("auto", _DEPTH, choices=("auto", "none"))


@dataclass(frozen=True)
class SimOptions(FaultSettings, RecordSettings, _SharedOptions, StageSettings):
    depth: str = setting("xtion", _DEPTH, choices=("xtion", "stereo", "none"))


@dataclass(frozen=True)
class RobotOptions(HandCameraSettings, RecordSettings, _SharedOptions, NaoqiSettings):
    detector: str = setting("retinanet", DETECTOR, choices=DETECTORS)
    voice: str = setting("pepper", VOICE, choices=VOICES)
    password: str = setting(
        "", f"For NAOqi 2.9; other users cannot see it if given as {PASSWORD_VARIABLE} instead"
    )


@dataclass(frozen=True)
class ReplayOptions(_SharedOptions, PlayerSettings):
    voice: str = setting("none", VOICE, choices=("computer", "none"))
    seed: int = setting(0, "The seed of the learner's ties and checks", limits=(0, 2**32))


def sim_graph(options: SimOptions, scratch: Path) -> Graph:
    """`scratch` is a folder that lasts as long as the run."""
    port = unused_port()
    driver = {
        "seed": options.seed,
        "hand_camera": options.sweep != "none",
        "depth": options.depth,
        "fault": options.fault,
        "nao_port": port,
        "awake": not options.robot_only,
    }
    nodes = [
        NodeSpec("focal_sim", "stage", _part(options, StageSettings)),
        NodeSpec("focal_sim", "driver", driver),
    ]
    if not options.robot_only:
        nodes += [
            NodeSpec("pepper_capture", "arm_sweep", {"nao_ip": "127.0.0.1", "nao_port": port}),
            *_experiment_nodes(options, scratch),
            *_recorder(options),
        ]
    return Graph(nodes, _confined(scratch))


def robot_graph(options: RobotOptions, scratch: Path) -> Graph:
    if not options.nao_ip:
        raise InputError("give Pepper's address: nao_ip:=HOST")
    naoqi = _part(options, NaoqiSettings)
    nodes = [
        NodeSpec("pepper_capture", "driver_starter", naoqi),
        NodeSpec("pepper_capture", "arm_sweep", naoqi | _part(options, HandCameraSettings)),
        *_learning_nodes(options, seed=0),
        *teacher_nodes(options, start_rounds=True),
        *_recorder(options, hand_camera=options.hand_camera),
    ]
    password = options.password or os.environ.get(PASSWORD_VARIABLE)
    return Graph(nodes, {"TMPDIR": str(scratch), PASSWORD_VARIABLE: password})


def replay_graph(options: ReplayOptions, scratch: Path) -> Graph:
    """No node of it can move a robot."""
    if not options.bag:
        raise InputError("give the recording: bag:=FOLDER")
    player = NodeSpec("focal_eval", "player", _part(options, PlayerSettings))
    return Graph([player, *_experiment_nodes(options, scratch)], _confined(scratch))


def _experiment_nodes(options: SimOptions | ReplayOptions, scratch: Path) -> list[NodeSpec]:
    by_hand = options.teacher == "keyboard"
    usual = PROFILES[options.profile].default_memory(simulated=isinstance(options, SimOptions))
    # The automatic teacher is for experiments, which start from nothing.
    memory = options.memory or str(usual if by_hand else scratch / "memory.db")
    return [
        *_learning_nodes(dataclasses.replace(options, memory=memory), seed=options.seed),
        *(teacher_nodes(options, start_rounds=False) if by_hand else []),
    ]


def localizer_settings(options: _SharedOptions) -> LocalizerSettings:
    return LocalizerSettings(**_localizer_parameters(options))


def _localizer_parameters(options: _SharedOptions) -> dict[str, Any]:
    return _part(options, FinderSettings) | {
        "use_depth": options.depth != "none",
        **PROFILES[options.profile].localizer_settings,
    }


def _learning_nodes(options: _SharedOptions, *, seed: int) -> list[NodeSpec]:
    return [
        NodeSpec("focal_perception", "localizer", _localizer_parameters(options)),
        NodeSpec("focal_learner", "learner", _part(options, ProfileSettings) | {"seed": seed}),
    ]


def _recorder(options: RecordSettings, **more: str) -> list[NodeSpec]:
    if options.record and Path(options.record).expanduser().exists():
        raise InputError(f"{options.record} exists; a recording needs a new folder")
    spec = NodeSpec("focal_eval", "recorder", {"record": options.record, **more})
    return [spec] if options.record else []


def _confined(scratch: Path) -> dict[str, str | None]:
    return {"TMPDIR": str(scratch), PASSWORD_VARIABLE: None, **confined_environment()}


def _part(options: Any, kind: type) -> dict[str, Any]:
    return {name: getattr(options, name) for name in fields_of(kind)}
