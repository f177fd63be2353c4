"""The robot's joints and odometry, as the driver reports them."""

import time
from typing import Any

from nav_msgs.msg import Odometry
from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import JointState

from focal_core.body import Body
from focal_core.errors import SilenceError
from focal_core.kinematics import Kinematics
from focal_core.messages import pose_from

_LATEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
FRESH_S = {"joint_states": 0.13, "odom": 0.25}
"""Several of the driver's periods, and short enough to start braking within 0.2 s."""


class BodyStream:
    def __init__(self, node: Node, kinematics: Kinematics) -> None:
        self._node = node
        self._kinematics = kinematics
        self._angles: dict[str, float] = {}
        self._odometry: tuple[Any, dict[str, float]] = (None, {})
        self._heard = {"joint_states": -float("inf"), "odom": -float("inf")}
        node.create_subscription(JointState, "joint_states", self._on_joints, _LATEST)
        node.create_subscription(Odometry, "odom", self._on_odometry, _LATEST)

    def silent_topic(self) -> str | None:
        now = time.monotonic()
        return next((name for name, at in self._heard.items() if now - at > FRESH_S[name]), None)

    def read(self, *, timeout_s: float) -> Body:
        """The present state. Waits for one if what was last heard is stale."""
        deadline = time.monotonic() + timeout_s
        while silent := self.silent_topic():
            if time.monotonic() > deadline:
                topic = self._node.resolve_topic_name(silent)
                raise SilenceError(
                    f"{topic} is silent; check that naoqi_driver runs, in this ROS domain"
                )
            time.sleep(0.02)
        return self.latest()

    def latest(self) -> Body:
        """The last state heard, however old. `read` must have succeeded once."""
        torso, angles_then = self._odometry
        configuration_of = self._kinematics.configuration
        base = self._kinematics.base_to_odom(pose_from(torso), configuration_of(angles_then))
        return Body(configuration_of(self._angles), base)

    def _on_joints(self, message: Any) -> None:
        angles = dict(zip(message.name, message.position, strict=False))
        if all(name in angles for name in self._kinematics.joint_names):
            self._angles = angles
            self._heard["joint_states"] = time.monotonic()

    def _on_odometry(self, message: Any) -> None:
        if self._angles:
            self._odometry = (message.pose.pose, self._angles)
            self._heard["odom"] = time.monotonic()
