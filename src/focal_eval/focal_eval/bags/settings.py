"""The settings of recording and replay. Naming them imports nothing slow."""

from dataclasses import dataclass

from focal_core.settings import setting


@dataclass(frozen=True)
class RecordSettings:
    record: str = setting("", "A new folder to record the run in, as a rosbag2", metavar="BAG")


@dataclass(frozen=True)
class BagSettings:
    """A topic without a leading slash is found in any namespace."""

    colour_topic: str = setting(
        "camera/front/image_raw", "The head camera's images in the bag", metavar="TOPIC"
    )
    depth_topic: str = setting("camera/depth/image_raw", "Its depth images", metavar="TOPIC")
    joints_topic: str = setting("joint_states", "Its joint states", metavar="TOPIC")
    odom_topic: str = setting("odom", "Its odometry", metavar="TOPIC")
    look_every_s: float = setting(
        5.0, "The time between looks, in a bag that holds no round", limits=(0.1, 3600)
    )


@dataclass(frozen=True)
class PlayerSettings(BagSettings):
    bag: str = setting("", "The rosbag2 to play: its folder, or an MCAP or db3 file")
    teacher: str = setting(
        "auto", "Who answers; auto gives the recorded names", choices=("keyboard", "auto")
    )
