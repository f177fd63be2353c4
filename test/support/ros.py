"""A node inside the test process."""

import threading
import time
from contextlib import contextmanager

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions
from std_srvs.srv import Trigger

from focal_core.ros.node import FocalNode


@contextmanager
def spinning_node():
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    node, executor, done = FocalNode("tester"), SingleThreadedExecutor(), threading.Event()
    executor.add_node(node)

    def spin():
        while not done.is_set():
            executor.spin_once(timeout_sec=0.1)

    thread = threading.Thread(target=spin)
    thread.start()
    try:
        yield node
    finally:
        done.set()
        thread.join()
        node.destroy_node()
        rclpy.shutdown()


def eventually(condition, timeout_s=60):
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)
    return value


def trigger(node, name):
    """A function that calls a std_srvs/Trigger service."""
    client = node.create_client(Trigger, name)

    def call():
        assert client.wait_for_service(60)
        reply = node.between_callbacks(lambda: client.call_async(Trigger.Request()))
        assert eventually(reply.result).success

    return call
