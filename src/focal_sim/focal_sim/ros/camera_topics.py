"""The simulated cameras' topics."""

import array
import time
from typing import Any

import cv2
import numpy as np
from geometry_msgs.msg import PoseStamped
from rclpy.node import Node
from sensor_msgs.msg import CameraInfo, CompressedImage, Image

from focal_core.arrays import Array, Pose
from focal_core.pepper import STEREO_CAMERA, RobotCamera
from focal_core.ros.to_messages import header_message, image_message, info_message, pose_message
from focal_sim.ros.truth_topics import true_pose_topic
from focal_sim.sensor_noise import ColourNoise, noisy_depth_mm, stereo_depth_mm

_PERIOD_S = 0.1


def _jpeg_message(picture: Array, header: Any) -> Any:
    """At quality 95, as camera_ros sends it."""
    _, jpeg = cv2.imencode(".jpg", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))
    return CompressedImage(header=header, format="jpeg", data=array.array("B", jpeg.tobytes()))


class CameraTopics:
    """Like the driver's: 10 Hz, silent without a subscriber, and stamped on receipt."""

    def __init__(self, node: Node, camera: RobotCamera, random: np.random.Generator) -> None:
        self.camera = camera
        self._node = node
        self._random = random
        self._colour_noise = ColourNoise(random)
        self._images = node.create_publisher(Image, f"{camera.namespace}/image_raw", 10)
        self._outlets = [self._images]
        if camera.is_wireless:
            topic = f"{camera.namespace}/image_raw/compressed"
            self._outlets.append(node.create_publisher(CompressedImage, topic, 1))
        self._infos = node.create_publisher(CameraInfo, f"{camera.namespace}/camera_info", 10)
        self._truth = node.create_publisher(PoseStamped, true_pose_topic(camera), 100)
        self._due = 0.0

    def claim_turn(self) -> bool:
        """Whether a frame is wanted now."""
        now = time.monotonic()
        if now < self._due or not any(one.get_subscription_count() for one in self._outlets):
            return False
        self._due = max(self._due, now - _PERIOD_S / 2) + _PERIOD_S
        return True

    def publish(self, pixels: Array, camera_to_world: Pose) -> None:
        measure = stereo_depth_mm if self.camera is STEREO_CAMERA else noisy_depth_mm
        is_depth = self.camera.is_depth
        noisy = measure(pixels, self._random) if is_depth else self._colour_noise(pixels)
        stamp_ns = self._node.get_clock().now().nanoseconds
        header = header_message(stamp_ns, self.camera.frame)
        pose = pose_message(camera_to_world)
        self._truth.publish(PoseStamped(header=header_message(stamp_ns, "world"), pose=pose))
        for outlet, encode in zip(self._outlets, (image_message, _jpeg_message), strict=False):
            if outlet.get_subscription_count():
                outlet.publish(encode(noisy, header))
        self._infos.publish(info_message(self.camera.intrinsics, header))
