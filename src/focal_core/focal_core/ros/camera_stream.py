"""Fresh frames from a camera, which streams only while they are wanted."""

import logging
import math
import queue
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from rclpy.qos import QoSProfile, ReliabilityPolicy, qos_profile_sensor_data
from sensor_msgs.msg import CameraInfo, CompressedImage, Image

from focal_core.camera import Camera
from focal_core.errors import SilenceError
from focal_core.exposures import ExposureClock
from focal_core.frames import Frame
from focal_core.messages import camera_from, frame_from, stamp_ns_from
from focal_core.pepper import RobotCamera
from focal_core.ros.node import FocalNode

log = logging.getLogger(__name__)
TRANSPORTS = {"image_raw": Image, "image_raw/compressed": CompressedImage}
_POLL_S = 0.02
_PATIENCE_S = 4.0
_RECENT_S = 1.0
_SLOW_S = 0.35
"""For each frame; the driver sends one every 0.1 s."""


def taken_topic(camera: RobotCamera, transport: str) -> str:
    """Where the frames that were used go again, so that a recording needs no others."""
    return f"focal/taken/{camera.frame}/{transport}"


class CameraStream:
    """One camera. naoqi_driver fetches frames only for subscribers, which spares the Wi-Fi."""

    def __init__(
        self, node: FocalNode, camera: RobotCamera, *, timeout_s: float, delay_s: float
    ) -> None:
        self._node = node
        self._camera = camera
        self._timeout_s = timeout_s
        self._delay_s = delay_s
        self._calibrated: Camera | None = None
        self._subscription: Any = None
        self._wanted_after = math.inf
        self._arrived: queue.SimpleQueue[tuple[float, Any]] = queue.SimpleQueue()
        self._newest: deque[tuple[float, Any]] = deque(maxlen=1)
        self._taken = {
            kind: node.create_publisher(kind, taken_topic(camera, transport), 30)
            for transport, kind in TRANSPORTS.items()
        }
        self.encoding = ""
        self.is_streaming = False
        self.topic = node.resolve_topic_name(f"{camera.namespace}/image_raw")
        node.create_subscription(
            CameraInfo, f"{camera.namespace}/camera_info", self._on_info, qos_profile_sensor_data
        )

    @property
    def intrinsics(self) -> Camera:
        return self._calibrated or self._camera.intrinsics

    @property
    def is_calibrated(self) -> bool:
        return self._calibrated is not None

    @contextmanager
    def streaming(self) -> Iterator[None]:
        """Keep the camera on; frames can be had only inside."""
        try:
            self.is_streaming = True
            self._subscribe()
            yield
        finally:
            self.is_streaming = False
            self._wanted_after = math.inf
            subscription, self._subscription = self._subscription, None
            if subscription is not None:
                self._node.between_callbacks(lambda: self._node.destroy_subscription(subscription))
            while not self._arrived.empty():
                self._arrived.get()
            self._newest.clear()

    def collect_since(self, moment: float) -> None:
        """Keep the frames exposed from then on for `take`, while another camera is waited for."""
        self._wanted_after = moment

    def newest(self) -> Frame:
        """For a live view: the last frame to arrive, if it is recent and unused, or the next."""
        since = time.monotonic() - self._delay_s - _RECENT_S
        exposure, message = self._newest.pop() if self._newest else (-math.inf, None)
        if exposure >= since:
            return frame_from(message, self._camera, self._calibrated)
        while not self._arrived.empty():
            self._arrived.get()
        return self.take(since=since, keep=False)[0]

    def take(
        self,
        count: int = 1,
        *,
        poll: Callable[[], None] = lambda: None,
        since: float | None = None,
        keep: bool = True,
    ) -> list[Frame]:
        """Distinct frames exposed after `since`, or now: `count`, or those that come in time.

        `keep` offers them to a recording.
        """
        start = time.monotonic()
        self.collect_since(start if since is None else since)
        messages: list[Any] = []
        exposures: list[float] = []
        told = False
        while len(messages) < count and (waited_s := time.monotonic() - start) < self._timeout_s:
            poll()
            self._subscribe()
            if waited_s > _PATIENCE_S and not messages and not told:
                log.info("waiting for frames on %s", self.topic)
                told = True
            try:
                exposure, message = self._arrived.get(timeout=_POLL_S)
            except queue.Empty:
                continue
            if exposure >= self._wanted_after:
                messages.append(message)
                exposures.append(exposure)
        self._wanted_after = math.inf
        if not messages:
            raise SilenceError(
                f"no new frame on {self.topic} in {self._timeout_s:g} s; {self._camera.cure}"
            )
        self.encoding = getattr(messages[-1], "encoding", "compressed")
        span_s = (exposures[-1] if len(messages) == count else time.monotonic()) - exposures[0]
        if span_s > _SLOW_S * count or len(messages) < count:
            log.warning("%s is slow: %.1f frames a second", self.topic, len(messages) / span_s)
        for message in messages:
            if keep and self._taken[type(message)].get_subscription_count():
                self._taken[type(message)].publish(message)
        return [frame_from(message, self._camera, self._calibrated) for message in messages]

    def _subscribe(self) -> None:
        order = list(TRANSPORTS)[:: -1 if self._camera.is_wireless else 1]
        for transport in order if self._subscription is None else ():
            topic = self._node.resolve_topic_name(f"{self._camera.namespace}/{transport}")
            if publishers := self._node.get_publishers_info_by_topic(topic):
                self.topic = topic
                self._listen(TRANSPORTS[transport], publishers)
                return

    def _listen(self, kind: Any, publishers: list[Any]) -> None:
        def on_image(message: Any) -> None:
            exposure = clock.exposed_at(stamp_ns_from(message.header), time.monotonic())
            if exposure >= self._wanted_after:
                self._arrived.put((exposure, message))
            else:
                self._newest.append((exposure, message))

        clock = ExposureClock(self._delay_s)
        # Best effort loses large frames, and reliable does not match a best-effort camera.
        qos = QoSProfile(depth=1, reliability=ReliabilityPolicy.RELIABLE)
        if any(one.qos_profile.reliability != qos.reliability for one in publishers):
            qos.reliability = ReliabilityPolicy.BEST_EFFORT
        self._subscription = self._node.between_callbacks(
            lambda: self._node.create_subscription(kind, self.topic, on_image, qos)
        )

    def _on_info(self, info: Any) -> None:
        self._calibrated = camera_from(info)
