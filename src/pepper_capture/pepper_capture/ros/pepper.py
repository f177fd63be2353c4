"""The robot: its joints through naoqi_driver's topics, and the rest through NAOqi."""

import time

from geometry_msgs.msg import Twist
from naoqi_bridge_msgs.msg import JointAnglesWithSpeed
from rclpy.node import Node

from focal_core.arrays import Array, Pose
from focal_core.body import Body
from focal_core.errors import MotionError, SilenceError
from focal_core.kinematics import Kinematics
from focal_core.ros.body_stream import BodyStream
from pepper_capture.naoqi import Naoqi

_HICCUP_S = 1.0
"""Wi-Fi stalls. For this long the robot only pauses; after that it is halted."""


class Pepper:
    def __init__(self, node: Node, kinematics: Kinematics, naoqi: Naoqi) -> None:
        self._naoqi = naoqi
        self._body = BodyStream(node, kinematics)
        self._angles = node.create_publisher(JointAnglesWithSpeed, "joint_angles", 10)
        self._velocity = node.create_publisher(Twist, "cmd_vel", 10)

    def await_driver(self, *, timeout_s: float) -> None:
        """Wait until the driver reports the robot's state and listens to commands."""
        deadline = time.monotonic() + timeout_s
        self._body.read(timeout_s=timeout_s)
        for publisher in (self._angles, self._velocity):
            while not publisher.get_subscription_count():
                if time.monotonic() > deadline:
                    raise SilenceError(f"the driver does not listen to {publisher.topic_name}")
                time.sleep(0.05)

    def read(self) -> Body:
        try:
            return self._body.read(timeout_s=_HICCUP_S)
        except SilenceError as error:
            raise MotionError(str(error)) from None

    def last_heard(self) -> Body:
        return self._body.latest()

    def is_heard(self) -> bool:
        return self._body.silent_topic() is None

    def set_angles(self, names: list[str], angles: Array, speed_share: float) -> None:
        self._angles.publish(
            JointAnglesWithSpeed(joint_names=names, joint_angles=angles.tolist(), speed=speed_share)
        )

    def arm_was_slowed(self) -> bool:
        slowed = self._naoqi.arm_slowed.is_set()
        self._naoqi.arm_slowed.clear()
        return slowed

    def hottest_joint(self) -> tuple[str, float]:
        return self._naoqi.hottest_joint()

    def move_to(self, goal_to_base: Pose, speed_m_s: float) -> None:
        self._naoqi.move_to(goal_to_base, speed_m_s)

    def is_driving(self) -> bool:
        return self._naoqi.is_driving

    def is_blocked(self) -> bool:
        return self._naoqi.is_blocked

    def stop_base(self) -> None:
        # The driver is slow to pass a stop on, but may still be there when our own link is not.
        # It has no watchdog on this topic, so only zero is ever sent.
        self._naoqi.stop_base()
        self._velocity.publish(Twist())
