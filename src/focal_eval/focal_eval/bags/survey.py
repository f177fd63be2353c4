"""A first pass over a bag: which of its topics are which, its names, and what it lacks."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from focal_core.errors import InputError
from focal_eval.bags.recorded_round import Name
from focal_eval.bags.settings import BagSettings
from focal_eval.bags.storage import Bag
from focal_perception.settings import SETTINGS_TOPIC

_IMAGES = ("sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage")
_NEEDS = {
    "colour": "the head camera's images",
    "depth": "depth images",
    "joints": "joint states",
    "odom": "odometry",
}


@dataclass
class Survey:
    roles: dict[str, str] = field(default_factory=dict)
    """By a topic's full name: colour, depth, their *_info, joints, odom, rounds or captures."""
    kinds: dict[str, str] = field(default_factory=dict)
    """The type of every topic that has a message."""
    names: dict[int, dict[tuple[bytes, str], Name]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    """By the stamp of their scene. They can come long after it, as corrections."""
    localizer: dict[str, Any] = field(default_factory=dict)
    """The settings that it had."""

    def require(self, bag: Bag, settings: BagSettings, *, depth: bool) -> None:
        """Rounds carry the body's state themselves, and a robot without odometry stands still."""
        held = set(self.roles.values())
        needed = ["colour", *["depth"] * depth, *["joints"] * ("rounds" not in held)]
        lacking = [
            f"{_NEEDS[role]} ({getattr(settings, f'{role}_topic')}; see --{role}-topic)"
            for role in needed
            if role not in held
        ]
        if lacking:
            images = [name for name, kind in self.kinds.items() if kind in _IMAGES]
            has = f"its images are on {', '.join(images)}" if images else "it holds no image at all"
            raise InputError(f"the bag {bag.path} lacks {', '.join(lacking)}; {has}")


def survey(bag: Bag, settings: BagSettings) -> Survey:
    found = Survey()
    for topic, _, data in bag.rows():
        found.kinds[topic.name] = topic.kind
        if topic.kind == "focal_interfaces/msg/Name":
            name = topic.decode(data)
            box = np.array(name.box, float)
            found.names[name.scene_stamp_ns][box.tobytes(), name.object] = Name(
                box, name.text, name.object
            )
        elif _matches(topic.name, SETTINGS_TOPIC):
            found.localizer = json.loads(topic.decode(data).data)
    for role, wanted, kinds in (
        ("colour", settings.colour_topic, _IMAGES),
        ("depth", settings.depth_topic, _IMAGES),
        ("joints", settings.joints_topic, ("sensor_msgs/msg/JointState",)),
        ("odom", settings.odom_topic, ("nav_msgs/msg/Odometry",)),
        ("rounds", "focal/rounds", ("focal_interfaces/msg/RoundStart",)),
        ("captures", "focal/captures", ("focal_interfaces/msg/Capture",)),
    ):
        if name := _the_topic(found.kinds, wanted, kinds):
            found.roles[name] = role
            info = f"{name.removesuffix('/compressed').rpartition('/')[0]}/camera_info"
            if kinds is _IMAGES and found.kinds.get(info) == "sensor_msgs/msg/CameraInfo":
                found.roles[info] = f"{role}_info"
    return found


def _the_topic(held: dict[str, str], wanted: str, kinds: tuple[str, ...]) -> str | None:
    for ending in (wanted, f"{wanted}/compressed"):
        names = [name for name in held if _matches(name, ending)]
        if len(names) > 1:
            raise InputError(f"{wanted} could be {' or '.join(names)}; give the whole name")
        if names and held[names[0]] not in kinds:
            raise InputError(f"{names[0]} holds {held[names[0]]}, not {' or '.join(kinds)}")
        if names:
            return names[0]
    return None


def _matches(name: str, wanted: str) -> bool:
    return name == wanted or name.endswith(f"/{wanted}")
