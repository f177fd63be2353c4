"""A node inside a program that is no node itself, such as the benchmark."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import rclpy
from rclpy.action import ActionClient, ActionServer
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions

from focal_core.ros.node import FocalNode

_STEP_S = 0.1


@contextmanager
def spinning_node(name: str = "guest") -> Iterator[FocalNode]:
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    node, executor = FocalNode(name), SingleThreadedExecutor()
    executor.add_node(node)
    try:
        with _repeating(partial(executor.spin_once, timeout_sec=_STEP_S)):
            yield node
    finally:
        for action in list(node.waitables):  # destroy_node leaves them, and so the node, alive.
            if isinstance(action, ActionClient | ActionServer):
                action.destroy()
        node.destroy_node()
        rclpy.shutdown()


@contextmanager
def serving_jobs(node: FocalNode) -> Iterator[None]:
    """Its services and actions run in the background meanwhile."""
    with _repeating(partial(node.jobs.run_next, timeout_s=_STEP_S)):
        yield


@contextmanager
def _repeating(step: Callable[[], object]) -> Iterator[None]:
    done = threading.Event()

    def repeat() -> None:
        while not done.is_set():
            step()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
