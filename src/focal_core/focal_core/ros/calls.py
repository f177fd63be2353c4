"""Blocking calls to another node's services and actions, for the main thread."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any

from rclpy.action import ActionClient

from focal_core.errors import CancelledError, FocalError, SilenceError
from focal_core.ros.node import FocalNode, life_sign

log = logging.getLogger(__name__)
_START_TIMEOUT_S = 120.0
_PATIENCE_S = 15.0
_POLL_S = 0.05
ROUND_TIMEOUT_S = 7 * 24 * 3600.0
"""A round waits for a person; each of its steps has a shorter timeout of its own."""


class _Caller:
    def __init__(self, node: FocalNode, name: str, is_ready: Callable[[], bool]) -> None:
        self._node = node
        self._name = name
        self._is_ready = is_ready

    def await_server(self) -> None:
        start = time.monotonic()
        told = False
        while not self._is_ready():
            waited_s = time.monotonic() - start
            if waited_s > _START_TIMEOUT_S:
                raise SilenceError(f"no node offers {self._name} after {_START_TIMEOUT_S:.0f} s")
            if waited_s > _PATIENCE_S and not told:
                log.info("waiting for a node to offer %s", self._name)
                told = True
            time.sleep(_POLL_S)

    def _exchange(
        self, send: Callable[[], Any], timeout_s: float, poll: Callable[[], object] = lambda: None
    ) -> Any:
        # rclpy notes a request only after sending it, and drops a reply that the executor's
        # thread takes in between. Sent from that thread, a request cannot be overtaken.
        future, servers = self._node.between_callbacks(send), self._servers()
        done = threading.Event()
        future.add_done_callback(lambda _: done.set())
        deadline = time.monotonic() + timeout_s
        while not done.wait(_POLL_S):
            poll()
            is_replaced = servers and not servers & self._servers()
            if (is_replaced or not self._is_ready()) and not done.wait(2.0):
                raise SilenceError(f"the node that offers {self._name} has gone")
            if time.monotonic() > deadline:
                raise SilenceError(f"{self._name} gave no reply in {timeout_s:.0f} s")
        return future.result()

    def _servers(self) -> set[bytes]:
        topic = self._node.resolve_topic_name(life_sign(self._name))
        return {bytes(one.endpoint_gid) for one in self._node.get_publishers_info_by_topic(topic)}


class ServiceCaller(_Caller):
    """Calls a service whose reply has an `error` field, and raises that error."""

    def __init__(self, node: FocalNode, kind: Any, name: str) -> None:
        self._client = node.create_client(kind, name)
        self._kind = kind
        super().__init__(node, name, self._client.service_is_ready)

    def __call__(self, *, timeout_s: float, **fields: Any) -> Any:
        request = self._kind.Request(**fields)
        self.await_server()
        return _unless_failed(self._exchange(lambda: self._client.call_async(request), timeout_s))


class ActionCaller(_Caller):
    """Runs an action whose result has an `error` field, and raises that error."""

    def __init__(self, node: FocalNode, kind: Any, name: str) -> None:
        self._client = ActionClient(node, kind, name)
        self._kind = kind
        super().__init__(node, name, self._client.server_is_ready)

    def __call__(
        self,
        *,
        timeout_s: float,
        poll: Callable[[], object] = lambda: None,
        feedback: Callable[[Any], object] = lambda _: None,
        **fields: Any,
    ) -> Any:
        """Whatever ends the wait early cancels the goal.

        `poll` is called while waiting, and `feedback` on the executor's thread.
        """
        goal = self._kind.Goal(**fields)
        self.await_server()
        handle = self._exchange(
            lambda: self._client.send_goal_async(goal, lambda told: feedback(told.feedback)),
            _START_TIMEOUT_S,
        )
        if not handle.accepted:
            raise FocalError(f"{self._name} is busy with another goal")
        try:
            done = self._exchange(handle.get_result_async, timeout_s, poll)
        except BaseException:
            self._node.between_callbacks(handle.cancel_goal_async)
            raise
        return _unless_failed(done.result)


def raise_if_cancelled(goal: Any) -> None:
    if goal.is_cancel_requested:
        raise CancelledError


def _unless_failed(reply: Any) -> Any:
    if reply.error:
        raise FocalError(reply.error)
    return reply
