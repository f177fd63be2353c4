"""A hand camera on another host: `tap` pipes the simulator's frames to `serve` over there."""

import pickle
import sys
import time

import rclpy
from sensor_msgs.msg import CompressedImage

PERIOD_S = 0.5


def tap(node):
    due = 0.0

    def pass_on(data):
        nonlocal due
        if time.monotonic() >= due:
            due = max(due, time.monotonic() - 0.2) + PERIOD_S
            pickle.dump(data, sys.stdout.buffer)
            sys.stdout.flush()

    node.create_subscription(
        CompressedImage, "hand_camera/image_raw/compressed", pass_on, 1, raw=True
    )
    rclpy.spin(node)


def serve(node):
    publisher = node.create_publisher(CompressedImage, "pi/image_raw/compressed", 1)
    while True:
        publisher.publish(pickle.load(sys.stdin.buffer))


if __name__ == "__main__":
    rclpy.init()
    {"tap": tap, "serve": serve}[sys.argv[1]](rclpy.create_node(sys.argv[1]))
