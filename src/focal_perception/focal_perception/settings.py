"""The localizer's settings. Naming them imports nothing slow."""

from dataclasses import dataclass

from focal_core.settings import setting

DETECTORS = ("retinanet", "detr", "none")
DETECTOR = "The network that finds objects; none uses depth alone"
SETTINGS_TOPIC = "focal/localizer_settings"


@dataclass(frozen=True)
class FinderSettings:
    """What users choose of the way that objects are found."""

    detector: str = setting("none", DETECTOR, choices=DETECTORS)
    checkpoint: str = setting(
        "", "RetinaNet's weights; empty for those trained on COCO", metavar="FILE"
    )
    table_height: float = setting(
        0.0, "Of the table, in metres; 0 finds it by depth", limits=(0, 1.05)
    )


@dataclass(frozen=True)
class LocalizerSettings(FinderSettings):
    use_depth: bool = setting(True, "Whether the robot has a depth camera")
    join_depth: bool = setting(True, "With a detector, also keep what only depth finds")
    tuned: bool = setting(True, "Whether to compile the detector, and enlarge pictures less")
    min_score: float = setting(0.4, "The least score of a detector's box", limits=(0, 1))
    depth_frames: int = setting(5, "Depth frames averaged in a look", limits=(1, 30))
    colour_frames: int = setting(3, "Colour frames averaged in a look", limits=(1, 30))
    camera_delay_s: float = setting(0.3, "From exposure to arrival, at most", limits=(0, 5))
    timeout_s: float = setting(20.0, "How long a sensor may stay silent", limits=(0.1, 60))
