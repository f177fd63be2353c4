"""The node graph, as plain data. The launch files and the `focal` command both start it."""

import dataclasses
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from focal_bringup.confinement import confined_environment
from focal_core.errors import InputError
from focal_core.settings import fields_of, setting
from focal_learner.profiles import PROFILES, ProfileSettings
from focal_sim.settings import StageSettings


@dataclass(frozen=True)
class NodeSpec:
    package: str
    executable: str
    parameters: dict[str, Any]


@dataclass(frozen=True)
class Graph:
    """When one node ends, all do. An environment variable that maps to None is removed."""

    nodes: list[NodeSpec]
    environment: dict[str, str | None] = field(default_factory=dict)


@dataclass(frozen=True)
class _SharedOptions(ProfileSettings):
    checkpoint: str = setting("", "RetinaNet's weights; empty for those trained on COCO")


_DETECTOR = ("The network that finds objects; none uses depth alone", ("retinanet", "none"))
_VOICE = ("Whose loudspeaker asks the questions", ("computer", "pepper", "none"))


@dataclass(frozen=True)
class SimOptions(_SharedOptions, StageSettings):
    detector: str = setting("none", _DETECTOR[0], choices=_DETECTOR[1])
    voice: str = setting("computer", _VOICE[0], choices=_VOICE[1])


@dataclass(frozen=True)
class RobotOptions(_SharedOptions):
    detector: str = setting("retinanet", _DETECTOR[0], choices=_DETECTOR[1])
    voice: str = setting("pepper", _VOICE[0], choices=_VOICE[1])


def sim_graph(options: SimOptions, scratch: Path) -> Graph:
    """`scratch` is a folder that lasts as long as the run."""
    by_hand = options.teacher == "keyboard"
    usual = PROFILES[options.profile].default_memory(simulated=True)
    # The automatic teacher is for experiments, which start from nothing.
    memory = options.memory or str(usual if by_hand else scratch / "memory.db")
    stage = {name: getattr(options, name) for name in fields_of(StageSettings)}
    driver = {"seed": options.seed, "hand_camera": options.sweep != "none"}
    nodes = [
        NodeSpec("focal_sim", "stage", stage),
        NodeSpec("focal_sim", "driver", driver),
        *_robot_nodes(dataclasses.replace(options, memory=memory), seed=options.seed),
        *(_teacher_nodes(options, start_rounds=False) if by_hand else []),
    ]
    return Graph(nodes, {"TMPDIR": str(scratch), **confined_environment()})


def robot_graph(options: RobotOptions, scratch: Path) -> Graph:
    """Focal's nodes, for a naoqi_driver that is already running."""
    nodes = _robot_nodes(options, seed=0) + _teacher_nodes(options, start_rounds=True)
    return Graph(nodes, {"TMPDIR": str(scratch)})


def _robot_nodes(options: SimOptions | RobotOptions, *, seed: int) -> list[NodeSpec]:
    if options.checkpoint and options.detector == "none":
        raise InputError("a checkpoint needs a detector; set the detector to retinanet")
    localizer = {
        "detector": options.detector,
        "checkpoint": options.checkpoint,
        "join_depth": PROFILES[options.profile].join_depth,
    }
    learner = {name: getattr(options, name) for name in fields_of(ProfileSettings)}
    return [
        NodeSpec("focal_perception", "localizer", localizer),
        NodeSpec("pepper_capture", "arm_sweep", {}),
        NodeSpec("focal_learner", "learner", {**learner, "seed": seed}),
    ]


def _teacher_nodes(options: SimOptions | RobotOptions, *, start_rounds: bool) -> list[NodeSpec]:
    nodes = [NodeSpec("focal_teacher", "keyboard", {"start_rounds": start_rounds})]
    if options.voice != "none":
        nodes.append(NodeSpec("focal_teacher", "voice", {"voice": options.voice}))
    return nodes
