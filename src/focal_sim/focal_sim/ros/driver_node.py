"""The node that stands in for naoqi_driver, for NAOqi behind it, and for the hand camera's node."""

import logging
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

import focal_core.libqi  # noqa: F401 (it must precede Pinocchio)
from focal_core.body import Body
from focal_core.kinematics import Kinematics
from focal_core.messages import pose_from
from focal_core.pepper import ARM_SLOWED_EVENT, BASE_SPEED_M_S, HAND_CAMERA, HEAD_CAMERA
from focal_core.poses import inverse
from focal_core.ros.node import LATCHED, FocalNode, run_node
from focal_core.ros.to_messages import joints_message, odometry_message
from focal_core.settings import setting
from focal_sim.gazebo_robot import GazeboRobot, TrueState
from focal_sim.naoqi_services import NaoqiServer
from focal_sim.robot_model import DEPTH_CAMERAS
from focal_sim.room import to_table
from focal_sim.ros.camera_topics import CameraTopics
from focal_sim.ros.truth_topics import CONTACTS_TOPIC, FAULT_TOPIC
from focal_sim.sensor_noise import Odometer
from focal_sim.settings import FaultSettings
from focal_sim.simulated_naoqi import SimulatedNaoqi

log = logging.getLogger(__name__)
_ODOMETRY_PERIOD_S = 1 / 15


@dataclass(frozen=True)
class DriverSettings(FaultSettings):
    seed: int = setting(0, "The seed of the sensors' noise", limits=(0, 2**32))
    hand_camera: bool = setting(True, "Whether the robot has a hand camera")
    depth: str = setting("xtion", "Its depth camera", choices=tuple(DEPTH_CAMERAS))
    nao_port: int = setting(9559, "Where it serves NAOqi, on loopback", limits=(1, 65535))
    awake: bool = setting(True, "Whether it starts awake, with its autonomous life off")


class DriverNode(FocalNode):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        settings = self.declare_settings(DriverSettings)
        self._kinematics = Kinematics()
        cameras = [HEAD_CAMERA, DEPTH_CAMERAS[settings.depth], HAND_CAMERA]
        self._gazebo = GazeboRobot(self._kinematics.joint_names)
        self._naoqi = SimulatedNaoqi(awake=settings.awake, fault=settings.fault)
        self._server = NaoqiServer(self._naoqi, settings.nao_port)
        self._odometer = Odometer(np.random.default_rng([settings.seed, 1]))
        self._state: TrueState | None = None
        self._odometry_due_s = 0.0
        self._cameras = [
            CameraTopics(self, camera, np.random.default_rng([settings.seed, 2, number]))
            for number, camera in enumerate(cameras)
            if camera and (settings.hand_camera or camera is not HAND_CAMERA)
        ]
        self._joint_states = self.create_publisher(JointState, "joint_states", 10)
        self._odometry = self.create_publisher(Odometry, "odom", 10)
        self._contacts = self.create_publisher(UInt32, CONTACTS_TOPIC, LATCHED)
        self.create_subscription(JointAnglesWithSpeed, "joint_angles", self._on_angles, 10)
        self.create_subscription(PoseStamped, "move_base_simple/goal", self._on_goal, 10)
        self.create_subscription(Twist, "cmd_vel", self._on_velocity, 10)
        self.create_subscription(String, FAULT_TOPIC, self._on_fault, 10)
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
            self._server.close()
            self._gazebo.close()

    def _step(self, state: TrueState) -> None:
        before, self._state = self._state or state, state
        dt_s = state.time_s - before.time_s
        self._odometer.update(state.base_to_world)
        to_obstacle = inverse(state.base_to_world)[:2, :2] @ to_table(state.base_to_world[:2, 3])
        targets, velocity = self._naoqi.step(dt_s, self._odometer.base_to_odom, to_obstacle)
        self._gazebo.drive(targets, velocity)
        if self._naoqi.arm_slowed:
            self._server.memory.raiseEvent(ARM_SLOWED_EVENT, [["RArm"]])
        stamp_ns = self.get_clock().now().nanoseconds
        body = Body(state.configuration, self._odometer.base_to_odom)
        if self._naoqi.fault != "silent_joints":
            self._joint_states.publish(joints_message(self._kinematics, body, stamp_ns))
        if state.time_s >= self._odometry_due_s:
            self._odometry_due_s = max(self._odometry_due_s + _ODOMETRY_PERIOD_S, state.time_s)
            message = odometry_message(self._kinematics, body, stamp_ns)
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
        self._naoqi.set_angles(
            message.joint_names, message.joint_angles, message.speed, relative=message.relative
        )

    def _on_goal(self, message: Any) -> None:
        to_base = {"base_footprint": np.eye(4), "odom": inverse(self._odometer.base_to_odom)}
        if message.header.frame_id in to_base:
            goal_to_base = to_base[message.header.frame_id] @ pose_from(message.pose)
            self._naoqi.move_to(goal_to_base, BASE_SPEED_M_S)

    def _on_velocity(self, message: Any) -> None:
        self._naoqi.move([message.linear.x, message.linear.y, message.angular.z])

    def _on_fault(self, message: Any) -> None:
        self._naoqi.fault = message.data


def main() -> None:
    run_node("naoqi_driver", DriverNode)
