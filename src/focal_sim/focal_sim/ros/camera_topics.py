"""The simulated cameras' topics."""

import time
from typing import Any

import numpy as np
from geometry_msgs.msg import PoseStamped
from rclpy.node import Node
from sensor_msgs.msg import CameraInfo, Image

from focal_core.arrays import Array, Pose
from focal_core.pepper import DEPTH_CAMERA, RobotCamera
from focal_core.ros.to_messages import header_message, image_message, pose_message
from focal_sim.ros.truth_topics import true_pose_topic
from focal_sim.sensor_noise import ColourNoise, noisy_depth_mm

_PERIOD_S = 0.1


class CameraTopics:
    """Like the driver's: 10 Hz, silent without a subscriber, and stamped on receipt."""

    def __init__(self, node: Node, camera: RobotCamera, random: np.random.Generator) -> None:
        self.camera = camera
        self._node = node
        self._random = random
        self._colour_noise = ColourNoise(random)
        self._images = node.create_publisher(Image, f"{camera.namespace}/image_raw", 10)
        self._infos = node.create_publisher(CameraInfo, f"{camera.namespace}/camera_info", 10)
        self._truth = node.create_publisher(PoseStamped, true_pose_topic(camera), 100)
        self._due = 0.0

    def claim_turn(self) -> bool:
        """Whether a frame is wanted now."""
        now = time.monotonic()
        if now < self._due or not self._images.get_subscription_count():
            return False
        self._due = max(self._due, now - _PERIOD_S / 2) + _PERIOD_S
        return True

    def publish(self, pixels: Array, camera_to_world: Pose) -> None:
        is_depth = self.camera is DEPTH_CAMERA
        noisy = noisy_depth_mm(pixels, self._random) if is_depth else self._colour_noise(pixels)
        stamp_ns = self._node.get_clock().now().nanoseconds
        header = header_message(stamp_ns, self.camera.frame)
        pose = pose_message(camera_to_world)
        self._truth.publish(PoseStamped(header=header_message(stamp_ns, "world"), pose=pose))
        self._images.publish(image_message(noisy, header))
        self._infos.publish(self._info(header))

    def _info(self, header: Any) -> Any:
        lens = self.camera.intrinsics
        return CameraInfo(
            header=header,
            width=lens.width,
            height=lens.height,
            distortion_model="plumb_bob",
            d=[0.0] * 5,
            k=lens.matrix.ravel(),
            r=np.eye(3).ravel(),
            p=(lens.matrix @ np.eye(3, 4)).ravel(),
        )
