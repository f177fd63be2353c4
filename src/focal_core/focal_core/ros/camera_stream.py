"""Fresh frames from a camera, which streams only while they are wanted."""

import logging
import queue
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from rclpy.qos import QoSProfile, ReliabilityPolicy, qos_profile_sensor_data
from sensor_msgs.msg import CameraInfo, Image

from focal_core.arrays import Array
from focal_core.camera import Camera
from focal_core.errors import SilenceError
from focal_core.frames import Frame
from focal_core.image_messages import picture_from
from focal_core.messages import camera_from, stamp_ns_from
from focal_core.pepper import RobotCamera
from focal_core.ros.node import FocalNode

log = logging.getLogger(__name__)
_POLL_S = 0.02
_PATIENCE_S = 4.0
_SLOW_S = 0.35
"""For each frame; the driver sends one every 0.1 s."""


class CameraStream:
    """One camera. naoqi_driver fetches frames only for subscribers, which spares the Wi-Fi."""

    def __init__(
        self,
        node: FocalNode,
        camera: RobotCamera,
        *,
        timeout_s: float,
        delay_s: float,
        decode: Callable[[Any], Array] = picture_from,
    ) -> None:
        self._node = node
        self._camera = camera
        self._timeout_s = timeout_s
        self._delay_s = delay_s
        self._decode = decode
        self._topic = node.resolve_topic_name(f"{camera.namespace}/image_raw")
        self._calibrated: Camera | None = None
        self._subscription: Any = None
        self._wanted_after = float("inf")
        self._arrived: queue.SimpleQueue[tuple[float, Any]] = queue.SimpleQueue()
        self._last_stamp_ns = 0
        node.create_subscription(
            CameraInfo, f"{camera.namespace}/camera_info", self._on_info, qos_profile_sensor_data
        )

    @property
    def intrinsics(self) -> Camera:
        return self._calibrated or self._camera.intrinsics

    @contextmanager
    def streaming(self) -> Iterator[None]:
        """Keep the camera on; `take` works only inside."""
        try:
            self._subscribe()
            yield
        finally:
            subscription, self._subscription = self._subscription, None
            if subscription is not None:
                self._node.between_callbacks(lambda: self._node.destroy_subscription(subscription))

    def take(self, count: int = 1, *, poll: Callable[[], None] = lambda: None) -> list[Frame]:
        """Distinct frames that were exposed after this call: `count`, or those that come in time.

        Stamps come from other clocks, or from no exposure at all, so a frame counts as new when
        it arrives at least the camera's delay after the call.
        """
        start = time.monotonic()
        self._wanted_after = start + self._delay_s
        frames: list[Frame] = []
        arrivals: list[float] = []
        told = False
        try:
            while len(frames) < count and (waited_s := time.monotonic() - start) < self._timeout_s:
                poll()
                self._subscribe()
                if waited_s > _PATIENCE_S and not frames and not told:
                    log.info("waiting for frames on %s", self._topic)
                    told = True
                try:
                    arrival, message = self._arrived.get(timeout=_POLL_S)
                except queue.Empty:
                    continue
                if arrival >= self._wanted_after:
                    frames.append(self._frame_from(message))
                    arrivals.append(arrival)
        finally:
            self._wanted_after = float("inf")
        if not frames:
            raise SilenceError(
                f"no new frame on {self._topic} in {self._timeout_s:g} s; {self._camera.cure}"
            )
        span_s = time.monotonic() - arrivals[0]
        if span_s > _SLOW_S * count:
            log.warning("%s is slow: %.1f frames a second", self._topic, len(frames) / span_s)
        return frames

    def _subscribe(self) -> None:
        # Best effort loses large frames, and reliable does not match a best-effort camera.
        if self._subscription is not None:
            return
        publishers = self._node.get_publishers_info_by_topic(self._topic)
        if publishers:
            reliable = ReliabilityPolicy.RELIABLE
            qos = QoSProfile(depth=1, reliability=reliable)
            if any(publisher.qos_profile.reliability != reliable for publisher in publishers):
                qos.reliability = ReliabilityPolicy.BEST_EFFORT
            self._subscription = self._node.between_callbacks(
                lambda: self._node.create_subscription(Image, self._topic, self._on_image, qos)
            )

    def _frame_from(self, message: Any) -> Frame:
        camera = self.intrinsics.resized(message.width, message.height)
        return Frame(self._decode(message), camera, stamp_ns_from(message.header))

    def _on_image(self, message: Any) -> None:
        now, stamp_ns = time.monotonic(), stamp_ns_from(message.header)
        repeated = stamp_ns != 0 and stamp_ns == self._last_stamp_ns
        self._last_stamp_ns = stamp_ns
        if now >= self._wanted_after and not repeated:
            self._arrived.put((now, message))

    def _on_info(self, info: Any) -> None:
        self._calibrated = camera_from(info)
