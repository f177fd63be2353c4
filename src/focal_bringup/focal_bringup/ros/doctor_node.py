"""The checks of `focal doctor` that listen to the robot's topics. It commands nothing."""

import time

import numpy as np
from nav_msgs.msg import Odometry
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import JointState

from focal_bringup.checkup import Checkup
from focal_core.errors import FocalError
from focal_core.kinematics import Kinematics
from focal_core.pepper import RobotCamera
from focal_core.ros.body_stream import FRESH_S, BodyStream
from focal_core.ros.camera_stream import CameraStream
from focal_core.ros.node import FocalNode

_FRAMES = 6
_LEAST_RATE_HZ = 1.5
_LISTEN_S = 2.0
_DARK = 12


class DoctorNode(FocalNode):
    def __init__(
        self,
        name: str,
        checkup: Checkup,
        cameras: dict[str, RobotCamera],
        timeout_s: float,
        *,
        speaks: bool,
    ) -> None:
        super().__init__(name)
        self._checkup = checkup
        self._timeout_s = timeout_s
        self._speaks = speaks
        self._body = BodyStream(self, Kinematics())
        self._streams = {
            what: CameraStream(self, camera, timeout_s=timeout_s, delay_s=0)
            for what, camera in cameras.items()
        }
        self._arrivals: dict[str, list[float]] = {"joint_states": [], "odom": []}
        for kind, (topic, times) in zip(
            (JointState, Odometry), self._arrivals.items(), strict=True
        ):
            self.create_subscription(
                kind, topic, lambda _, t=times: t.append(time.monotonic()), qos_profile_sensor_data
            )

    def run(self) -> None:
        self._checkup.check("body", self._body_rates)
        if self._speaks:
            self._checkup.check("sound", self._speech)
        for what, stream in self._streams.items():
            self._checkup.check(what, lambda stream=stream: _camera(stream))  # type: ignore[misc]
        if self._checkup.problems:
            raise FocalError(f"things to fix: {self._checkup.problems}")

    def _speech(self) -> str:
        if not self.count_subscribers(topic := self.resolve_topic_name("speech")):
            raise FocalError(
                f"nothing listens to {topic}; start the driver, or use --voice computer"
            )
        return f"Pepper listens to {topic}"

    def _body_rates(self) -> str:
        self._body.read(timeout_s=self._timeout_s)
        start = time.monotonic()
        time.sleep(_LISTEN_S)
        rates = []
        for topic, arrivals in self._arrivals.items():
            times = [at for at in arrivals if at > start]
            rates.append(f"{topic} at {len(times) / _LISTEN_S:.0f} Hz")
            if len(times) < 1.5 * _LISTEN_S / FRESH_S[topic]:
                raise FocalError(
                    f"{rates[-1]} is too slow to move by; use a cable or 5 GHz Wi-Fi, and turn "
                    "off what you do not need in the driver's boot_config.json"
                )
        if not self.count_subscribers(self.resolve_topic_name("joint_angles")):
            raise FocalError("nothing listens to joint_angles; check that naoqi_driver runs")
        return ", ".join(rates)


def _camera(stream: CameraStream) -> str:
    with stream.streaming():
        stream.take(keep=False)
        start = time.monotonic()
        frames = stream.take(_FRAMES, keep=False)
        rate_hz = len(frames) / (time.monotonic() - start)
    lens, pixels = frames[-1].camera, frames[-1].pixels
    found = f"{stream.topic}, {lens.width}x{lens.height} {stream.encoding} at {rate_hz:.1f} Hz"
    if rate_hz < _LEAST_RATE_HZ:
        raise FocalError(f"{found} is too slow; send it compressed, or use a better link")
    if np.mean(np.nan_to_num(pixels) > (_DARK if pixels.ndim == 3 else 0)) < 0.05:
        raise FocalError(f"{found} shows nothing; uncover the camera, and face it to the table")
    return found if stream.is_calibrated else f"{found}; uncalibrated, so its nominal lens is used"
