"""The robot, through naoqi_driver's topics."""

import time

from geometry_msgs.msg import PoseStamped, Twist
from naoqi_bridge_msgs.msg import JointAnglesWithSpeed
from rclpy.node import Node

from focal_core.arrays import Array, Pose
from focal_core.body import Body
from focal_core.errors import SilenceError
from focal_core.kinematics import Kinematics
from focal_core.ros.body_stream import BodyStream
from focal_core.ros.to_messages import header_message, pose_message


class DriverTopics:
    def __init__(self, node: Node, kinematics: Kinematics) -> None:
        self._body = BodyStream(node, kinematics)
        self._angles = node.create_publisher(JointAnglesWithSpeed, "joint_angles", 10)
        self._goals = node.create_publisher(PoseStamped, "move_base_simple/goal", 10)
        self._velocity = node.create_publisher(Twist, "cmd_vel", 10)

    def await_driver(self, *, timeout_s: float) -> None:
        """Wait until the driver reports the robot's state and listens to commands."""
        deadline = time.monotonic() + timeout_s
        self._body.read(timeout_s=timeout_s)
        for publisher in (self._angles, self._goals, self._velocity):
            while not publisher.get_subscription_count():
                if time.monotonic() > deadline:
                    raise SilenceError(f"the driver does not listen to {publisher.topic_name}")
                time.sleep(0.05)

    def read(self) -> Body:
        return self._body.read(timeout_s=1.0)

    def set_angles(self, names: list[str], angles: Array, speed_share: float) -> None:
        self._angles.publish(
            JointAnglesWithSpeed(joint_names=names, joint_angles=angles.tolist(), speed=speed_share)
        )

    def move_to(self, goal_to_base: Pose) -> None:
        header = header_message(0, "base_footprint")
        self._goals.publish(PoseStamped(header=header, pose=pose_message(goal_to_base)))

    def stop_base(self) -> None:
        # Only ever zero: the driver has no watchdog on this topic.
        self._velocity.publish(Twist())
