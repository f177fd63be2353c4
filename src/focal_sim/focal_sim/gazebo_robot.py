"""The robot inside Gazebo: its motors, encoders, cameras and touch."""

import queue
import threading
from dataclasses import dataclass
from typing import Any

import numpy as np
from gz.msgs.boolean_pb2 import Boolean
from gz.msgs.contacts_pb2 import Contacts
from gz.msgs.double_pb2 import Double
from gz.msgs.image_pb2 import Image
from gz.msgs.model_pb2 import Model
from gz.msgs.twist_pb2 import Twist
from gz.transport import Node

from focal_core.arrays import Array, Pose
from focal_core.messages import pose_from
from focal_core.pepper import RobotCamera
from focal_sim import robot_model
from focal_sim.world import CONTACTS_TOPIC


@dataclass(frozen=True, eq=False)
class TrueState:
    time_s: float
    configuration: Array
    base_to_world: Pose


class GazeboRobot:
    def __init__(self, joint_names: list[str]) -> None:
        self._joint_names = joint_names
        self._node = node = Node()
        self._targets = [node.advertise(robot_model.target_topic(n), Double) for n in joint_names]
        self._sent = np.full(len(joint_names), np.nan)
        self._velocity = node.advertise(robot_model.VELOCITY_TOPIC, Twist)
        self._triggers = {
            camera: node.advertise(robot_model.trigger_topic(camera), Boolean)
            for camera in robot_model.CAMERAS
        }
        self._images: dict[RobotCamera, queue.SimpleQueue[Any]] = {
            camera: queue.SimpleQueue() for camera in robot_model.CAMERAS
        }
        self._stepped = threading.Event()
        self._model: Any = None
        self.contact_steps = 0
        """The physics steps in which the robot touched the table or an object."""
        node.subscribe(Model, robot_model.JOINTS_TOPIC, self._on_model)
        node.subscribe(Contacts, CONTACTS_TOPIC, self._on_contacts)
        for camera, images in self._images.items():
            node.subscribe(Image, robot_model.image_topic(camera), images.put)

    def close(self) -> None:
        for topic in self._node.subscribed_topics():
            self._node.unsubscribe(topic)

    def next_state(self, *, timeout_s: float) -> TrueState | None:
        """The state after the next physics step."""
        if not self._stepped.wait(timeout_s):
            return None
        self._stepped.clear()
        model = self._model
        angles = {joint.name: joint.axis1.position for joint in model.joint}
        return TrueState(
            model.header.stamp.sec + model.header.stamp.nsec * 1e-9,
            np.array([angles[name] for name in self._joint_names]),
            pose_from(model.pose),
        )

    def drive(self, joint_targets: Array, base_velocity: Array) -> None:
        for index in np.flatnonzero(joint_targets != self._sent):
            if self._targets[index].has_connections():
                self._targets[index].publish(Double(data=joint_targets[index]))
                self._sent[index] = joint_targets[index]
        twist = Twist()
        twist.linear.x, twist.linear.y, twist.angular.z = base_velocity
        self._velocity.publish(twist)

    def expose(self, camera: RobotCamera, *, timeout_s: float) -> Array | None:
        """Render a frame now. Gazebo misses the triggers that come before it is ready."""
        images = self._images[camera]
        while not images.empty():
            images.get()
        self._triggers[camera].publish(Boolean(data=True))
        try:
            image = images.get(timeout=timeout_s)
        except queue.Empty:
            return None
        if camera.is_depth:
            return np.frombuffer(image.data, np.float32).reshape(image.height, image.width)
        return np.frombuffer(image.data, np.uint8).reshape(image.height, image.width, 3)

    def _on_model(self, model: Any) -> None:
        self._model = model
        self._stepped.set()

    def _on_contacts(self, contacts: Any) -> None:
        self.contact_steps += bool(contacts.contact)
