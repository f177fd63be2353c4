import threading
import time

import pytest

from focal_core.errors import FocalError, InputError, SilenceError
from focal_core.ros.calls import ActionCaller, ServiceCaller
from focal_interfaces.action import Look
from focal_interfaces.srv import Locate


def test_a_timeout_is_told_from_a_failure(node):
    def fail(_):
        raise InputError("no table")

    node.serve(Locate, "locate", fail)
    locate = ServiceCaller(node, Locate, "locate")
    worker = threading.Thread(target=node.jobs.run_next, args=(30,))
    worker.start()
    with pytest.raises(FocalError, match="no table") as failure:
        locate(timeout_s=30)
    worker.join()
    assert not isinstance(failure.value, SilenceError)
    with pytest.raises(SilenceError, match="locate gave no reply"):
        locate(timeout_s=0.2)
    assert node.jobs.run_next(timeout_s=30)


def test_a_reply_that_comes_before_rclpy_has_noted_the_goal_is_not_lost(node):
    class SlowToNote(dict):
        def __setitem__(self, key, value):
            time.sleep(0.3)
            super().__setitem__(key, value)

    node.serve_action(Look, "look", lambda _: Look.Result())
    look = ActionCaller(node, Look, "look")
    look._client._pending_goal_requests = SlowToNote()
    worker = threading.Thread(target=node.jobs.run_next, args=(30,))
    worker.start()
    assert look(timeout_s=30) == Look.Result()
    worker.join()
