"""A recorded round in the place of the driver and the arm. It publishes sensors alone."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from nav_msgs.msg import Odometry
from rclpy.clock import Clock, ClockType
from sensor_msgs.msg import CameraInfo, Image, JointState

from focal_core.kinematics import Kinematics
from focal_core.pepper import DEPTH_CAMERA, HEAD_CAMERA
from focal_core.ros import to_messages
from focal_core.ros.node import FocalNode
from focal_eval.bags.recorded_round import RecordedRound
from focal_interfaces.action import Look, Sweep

_PERIOD_S = 0.05


class RecordedRobot:
    """Set `recorded` before a round. With a `sweep_s`, views come one by one over that time."""

    def __init__(self, node: FocalNode, *, sweep_s: float = 0.0) -> None:
        self.recorded: RecordedRound | None = None
        self.now_ns: Callable[[], int] = time.time_ns
        self.swept_at = 0.0
        """When the last sweep ended, by the monotonic clock."""
        self._sweep_s = sweep_s
        self._kinematics = Kinematics()
        self._ticks = 0
        self._cameras = [
            (
                camera,
                node.create_publisher(Image, f"{camera.namespace}/image_raw", 10),
                node.create_publisher(CameraInfo, f"{camera.namespace}/camera_info", 10),
            )
            for camera in (HEAD_CAMERA, DEPTH_CAMERA)
        ]
        self._joints = node.create_publisher(JointState, "joint_states", 10)
        self._odometry = node.create_publisher(Odometry, "odom", 10)
        node.serve_action(Look, "focal/look", lambda _: Look.Result())
        node.serve_action(Sweep, "focal/sweep", self._sweep)
        steady = Clock(clock_type=ClockType.STEADY_TIME)
        node.create_timer(_PERIOD_S, self._publish_sensors, clock=steady)

    def is_watched(self) -> bool:
        """Whether any node wants frames just now."""
        return any(images.get_subscription_count() for _, images, _ in self._cameras)

    def _sweep(self, goal: Any) -> Any:
        assert self.recorded
        index = goal.request.object_index
        capture = self.recorded.capture_of(goal.request.scene.objects[index].box, index)
        for count, view in enumerate(capture.views if self._sweep_s else (), 1):
            time.sleep(self._sweep_s / len(capture.views))
            fresh = [to_messages.view_message(view)]
            goal.publish_feedback(Sweep.Feedback(stage="capturing", views=count, fresh=fresh))
        self.swept_at = time.monotonic()
        return Sweep.Result(capture=to_messages.capture_message(capture))

    def _publish_sensors(self) -> None:
        """The look's frames in turn, stamped anew, for as long as its round lasts."""
        if (recorded := self.recorded) is None:
            return
        self._ticks += 1
        stamp_ns = self.now_ns()
        self._joints.publish(to_messages.joints_message(self._kinematics, recorded.body, stamp_ns))
        self._odometry.publish(
            to_messages.odometry_message(self._kinematics, recorded.body, stamp_ns)
        )
        for (camera, images, infos), frames in zip(
            self._cameras, (recorded.colours, recorded.depths), strict=True
        ):
            if frames and images.get_subscription_count():
                frame = frames[self._ticks % len(frames)]
                header = to_messages.header_message(stamp_ns, camera.frame)
                pixels = frame.pixels
                if camera.is_depth:
                    pixels = np.nan_to_num(1000 * pixels).round().clip(0, 65535).astype(np.uint16)
                infos.publish(to_messages.info_message(frame.camera, header))
                images.publish(to_messages.image_message(pixels, header))
