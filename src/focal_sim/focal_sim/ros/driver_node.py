"""The node that stands in for naoqi_driver, and for the hand camera's."""

import logging
import math
import threading
import time
from dataclasses import dataclass
from typing import Any

import numpy as np
from geometry_msgs.msg import PoseStamped, Twist
from naoqi_bridge_msgs.msg import JointAnglesWithSpeed
from nav_msgs.msg import Odometry
from sensor_msgs.msg import JointState
from std_msgs.msg import String, UInt32

from focal_core.arrays import Array
from focal_core.kinematics import Kinematics
from focal_core.messages import pose_from
from focal_core.pepper import HAND_CAMERA
from focal_core.poses import inverse
from focal_core.ros.node import LATCHED, FocalNode, run_node
from focal_core.ros.to_messages import header_message, pose_message
from focal_core.settings import setting
from focal_sim.gazebo_robot import GazeboRobot, TrueState
from focal_sim.naoqi_motion import Base, Joints
from focal_sim.robot_model import CAMERAS
from focal_sim.room import to_table
from focal_sim.ros.camera_topics import CameraTopics
from focal_sim.ros.truth_topics import CONTACTS_TOPIC
from focal_sim.sensor_noise import Odometer

log = logging.getLogger(__name__)
_ODOMETRY_PERIOD_S = 1 / 15


@dataclass(frozen=True)
class DriverSettings:
    seed: int = setting(0, "The seed of the sensors' noise", limits=(0, 2**32))
    hand_camera: bool = setting(True, "Whether the robot has a hand camera")


class DriverNode(FocalNode):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        settings = self.declare_settings(DriverSettings)
        self._kinematics = Kinematics()
        self._gazebo = GazeboRobot(self._kinematics.joint_names)
        self._joints, self._base = Joints(self._kinematics), Base()
        self._commanding = threading.Lock()
        self._odometer = Odometer(np.random.default_rng([settings.seed, 1]))
        self._state: TrueState | None = None
        self._odometry_due_s = 0.0
        self._cameras = [
            CameraTopics(self, camera, np.random.default_rng([settings.seed, 2, number]))
            for number, camera in enumerate(CAMERAS)
            if settings.hand_camera or camera is not HAND_CAMERA
        ]
        self._joint_states = self.create_publisher(JointState, "joint_states", 10)
        self._odometry = self.create_publisher(Odometry, "odom", 10)
        self._contacts = self.create_publisher(UInt32, CONTACTS_TOPIC, LATCHED)
        self.create_subscription(JointAnglesWithSpeed, "joint_angles", self._on_angles, 10)
        self.create_subscription(PoseStamped, "move_base_simple/goal", self._on_goal, 10)
        self.create_subscription(Twist, "cmd_vel", self._on_velocity, 10)
        self.create_subscription(String, "speech", lambda said: log.info("says: %s", said.data), 10)

    def run(self) -> None:
        done = threading.Event()
        filming = threading.Thread(target=self._film, args=(done,))
        filming.start()
        contact_steps = -1
        try:
            while True:
                if state := self._gazebo.next_state(timeout_s=0.5):
                    self._step(state)
                if contact_steps != self._gazebo.contact_steps:
                    contact_steps = self._gazebo.contact_steps
                    self._contacts.publish(UInt32(data=contact_steps))
        finally:
            done.set()
            filming.join()
            self._gazebo.close()

    def _step(self, state: TrueState) -> None:
        before, self._state = self._state or state, state
        dt_s = state.time_s - before.time_s
        self._odometer.update(state.base_to_world)
        to_obstacle = inverse(state.base_to_world)[:2, :2] @ to_table(state.base_to_world[:2, 3])
        with self._commanding:
            self._joints.step(dt_s)
            velocity = self._base.step(dt_s, self._odometer.base_to_odom, to_obstacle)
        self._gazebo.drive(self._joints.targets, velocity)
        stamp_ns = self.get_clock().now().nanoseconds
        names = self._kinematics.joint_names
        self._joint_states.publish(
            JointState(
                header=header_message(stamp_ns, ""),
                name=names,
                position=state.configuration.tolist(),
                velocity=[math.nan] * len(names),
            )
        )
        if state.time_s >= self._odometry_due_s:
            self._odometry_due_s = max(self._odometry_due_s + _ODOMETRY_PERIOD_S, state.time_s)
            self._publish_odometry(stamp_ns, state.configuration, velocity)

    def _publish_odometry(self, stamp_ns: int, configuration: Array, velocity: Array) -> None:
        message = Odometry(header=header_message(stamp_ns, "odom"), child_frame_id="base_link")
        torso_to_base = self._kinematics.frame_to_base("base_link", configuration)
        message.pose.pose = pose_message(self._odometer.base_to_odom @ torso_to_base)
        twist = message.twist.twist
        twist.linear.x, twist.linear.y, twist.angular.z = velocity.tolist()
        self._odometry.publish(message)

    def _film(self, done: threading.Event) -> None:
        kinematics = Kinematics()
        while not done.is_set():
            for topics in self._cameras:
                state = self._state
                if state is not None and topics.claim_turn():
                    pixels = self._gazebo.expose(topics.camera, timeout_s=1.0)
                    if pixels is not None:
                        to_base = kinematics.frame_to_base(topics.camera.frame, state.configuration)
                        topics.publish(pixels, state.base_to_world @ to_base)
            time.sleep(0.01)

    def _on_angles(self, message: Any) -> None:
        with self._commanding:
            self._joints.command(
                message.joint_names, message.joint_angles, message.speed, relative=message.relative
            )

    def _on_goal(self, message: Any) -> None:
        to_base = {"base_footprint": np.eye(4), "odom": inverse(self._odometer.base_to_odom)}
        if message.header.frame_id in to_base:
            with self._commanding:
                self._base.move_to(to_base[message.header.frame_id] @ pose_from(message.pose))

    def _on_velocity(self, message: Any) -> None:
        with self._commanding:
            self._base.move([message.linear.x, message.linear.y, message.angular.z])


def main() -> None:
    run_node("naoqi_driver", DriverNode)
