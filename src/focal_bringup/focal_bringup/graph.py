"""The node graph, as plain data. The launch files and the `focal` command both start it."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path

from focal_bringup.confinement import confined_environment
from focal_bringup.node_spec import Graph, NodeSpec
from focal_bringup.teacher_nodes import VOICE, VOICES, TeacherOptions, teacher_nodes
from focal_core.errors import InputError
from focal_core.settings import fields_of, setting
from focal_learner.profiles import PROFILES, ProfileSettings
from focal_sim.settings import StageSettings


@dataclass(frozen=True)
class _SharedOptions(TeacherOptions, ProfileSettings):
    checkpoint: str = setting("", "RetinaNet's weights; empty for those trained on COCO")


_DETECTOR = ("The network that finds objects; none uses depth alone", ("retinanet", "none"))


@dataclass(frozen=True)
class SimOptions(_SharedOptions, StageSettings):
    detector: str = setting("none", _DETECTOR[0], choices=_DETECTOR[1])


@dataclass(frozen=True)
class RobotOptions(_SharedOptions):
    detector: str = setting("retinanet", _DETECTOR[0], choices=_DETECTOR[1])
    voice: str = setting("pepper", VOICE, choices=VOICES)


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
        *(teacher_nodes(options, start_rounds=False) if by_hand else []),
    ]
    return Graph(nodes, {"TMPDIR": str(scratch), **confined_environment()})


def robot_graph(options: RobotOptions, scratch: Path) -> Graph:
    """Focal's nodes, for a naoqi_driver that is already running."""
    nodes = _robot_nodes(options, seed=0) + teacher_nodes(options, start_rounds=True)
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
