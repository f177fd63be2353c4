import sys
import threading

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


def test_no_reply_is_lost_however_the_threads_interleave(node):
    node.serve_action(Look, "look", lambda _: Look.Result())
    look, count = ActionCaller(node, Look, "look"), 300
    worker = threading.Thread(target=lambda: all(node.jobs.run_next(30) for _ in range(count)))
    worker.start()
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        results = [look(timeout_s=30) for _ in range(count)]
    finally:
        sys.setswitchinterval(usual)
        worker.join()
    assert results == [Look.Result()] * count
