"""Waiting for nodes, and calling them."""

import time

from std_srvs.srv import Trigger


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
