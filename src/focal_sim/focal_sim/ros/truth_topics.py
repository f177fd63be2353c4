"""The simulated driver's topics that a real one lacks, for the stage and for tests."""

import threading
from collections import OrderedDict
from typing import Any

from geometry_msgs.msg import PoseStamped
from rclpy.node import Node
from std_msgs.msg import UInt32

from focal_core.arrays import Pose
from focal_core.errors import SilenceError
from focal_core.messages import pose_from, stamp_ns_from
from focal_core.pepper import HAND_CAMERA, HEAD_CAMERA, RobotCamera
from focal_core.ros.node import LATCHED

CONTACTS_TOPIC = "truth/contact_steps"
FAULT_TOPIC = "truth/fault"
_KEPT_FRAMES = 20_000


def true_pose_topic(camera: RobotCamera) -> str:
    return f"truth/{camera.namespace}/pose"


class TruthTopics:
    def __init__(self, node: Node) -> None:
        self.contact_steps = 0
        self._poses: OrderedDict[int, Pose] = OrderedDict()
        self._changed = threading.Condition()
        for camera in (HEAD_CAMERA, HAND_CAMERA):
            node.create_subscription(PoseStamped, true_pose_topic(camera), self._on_pose, 100)
        node.create_subscription(UInt32, CONTACTS_TOPIC, self._on_contacts, LATCHED)

    def camera_to_world(self, stamp_ns: int) -> Pose:
        """The true pose of the camera that took the frame with this stamp."""
        with self._changed:
            if not self._changed.wait_for(lambda: stamp_ns in self._poses, timeout=5):
                raise SilenceError("the simulated driver sent no true pose for a frame")
            return self._poses[stamp_ns]

    def _on_pose(self, message: Any) -> None:
        with self._changed:
            self._poses[stamp_ns_from(message.header)] = pose_from(message.pose)
            if len(self._poses) > _KEPT_FRAMES:
                self._poses.popitem(last=False)
            self._changed.notify_all()

    def _on_contacts(self, message: Any) -> None:
        self.contact_steps = message.data
