"""The recorder node: writes the frames that were used, the body, questions and answers to a bag."""

import queue
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nav_msgs.msg import Odometry
from rclpy.qos import QoSProfile, qos_profile_sensor_data
from rosbags.rosbag2 import StoragePlugin, Writer, WriterError
from sensor_msgs.msg import CameraInfo, JointState
from std_msgs.msg import String

from focal_core.errors import InputError, first_line
from focal_core.pepper import DEPTH_CAMERA, HAND_CAMERA, HEAD_CAMERA
from focal_core.ros.camera_stream import TRANSPORTS, taken_topic
from focal_core.ros.node import LATCHED, FocalNode, run_node
from focal_core.settings import setting
from focal_eval.bags.message_types import known_types
from focal_eval.bags.settings import RecordSettings
from focal_interfaces.msg import Capture, Name, Question, RoundStart
from focal_perception.settings import SETTINGS_TOPIC

_EVERY_ONE = QoSProfile(depth=100)


@dataclass(frozen=True)
class RecorderSettings(RecordSettings):
    hand_camera: str = setting(HAND_CAMERA.namespace, "The namespace of the hand camera's topics")


class RecorderNode(FocalNode):
    """It does not subscribe to the cameras, which would keep all of them streaming."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        settings = self.declare_settings(RecorderSettings)
        self._path = Path(settings.record).expanduser()
        # A clock that is set back during the run must not reorder the bag.
        self._epoch_ns = time.time_ns() - time.monotonic_ns()
        self._heard: queue.SimpleQueue[Any] = queue.SimpleQueue()
        for camera in (HEAD_CAMERA, DEPTH_CAMERA, HAND_CAMERA):
            space = settings.hand_camera if camera is HAND_CAMERA else camera.namespace
            self._record(CameraInfo, f"{space}/camera_info", qos_profile_sensor_data)
            for transport, kind in TRANSPORTS.items():
                self._record(kind, f"{space}/{transport}", heard_on=taken_topic(camera, transport))
        self._record(JointState, "joint_states", qos_profile_sensor_data)
        self._record(Odometry, "odom", qos_profile_sensor_data)
        self._record(String, SETTINGS_TOPIC, LATCHED)
        self._record(RoundStart, "focal/rounds")
        self._record(Capture, "focal/captures")
        self._record(Question, "focal/question")
        self._record(Name, "focal/names")
        self._record(String, "focal/say")

    def run(self) -> None:
        # Ctrl-C interrupts this thread, and must not do so in the middle of a record.
        with ThreadPoolExecutor(1) as thread:
            writing = thread.submit(self._write)
            try:
                writing.result()
            except (WriterError, OSError) as error:
                raise InputError(f"cannot record to {self._path}: {first_line(error)}") from None
            finally:
                time.sleep(0.3)  # for what the other nodes sent last
                self._heard.put(None)

    def _record(self, kind: Any, topic: str, qos: Any = _EVERY_ONE, heard_on: str = "") -> None:
        name = self.resolve_topic_name(topic)
        self.create_subscription(
            kind,
            heard_on or topic,
            lambda data: self._heard.put((name, kind, self._epoch_ns + time.monotonic_ns(), data)),
            qos,
            raw=True,
        )

    def _write(self) -> None:
        connections = {}
        with Writer(self._path, version=9, storage_plugin=StoragePlugin.MCAP) as writer:
            for topic, kind, time_ns, data in iter(self._heard.get, None):
                if topic not in connections:
                    name = f"{kind.__module__.partition('.')[0]}/msg/{kind.__name__}"
                    connections[topic] = writer.add_connection(topic, name, typestore=known_types())
                writer.write(connections[topic], time_ns, data)


def main() -> None:
    run_node("recorder", RecorderNode)
