"""Blocking calls to another node's services and actions, for the main thread."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any

from rclpy.action import ActionClient
from rclpy.node import Node

from focal_core.errors import CancelledError, FocalError, SilenceError

log = logging.getLogger(__name__)
_START_TIMEOUT_S = 120.0
_PATIENCE_S = 15.0
_POLL_S = 0.05
ROUND_TIMEOUT_S = 7 * 24 * 3600.0
"""A round waits for a person; each of its steps has a shorter timeout of its own."""


class ServiceCaller:
    """Calls a service whose reply has an `error` field, and raises that error."""

    def __init__(self, node: Node, kind: Any, name: str) -> None:
        self._client = node.create_client(kind, name)
        self._kind = kind
        self._name = name

    def __call__(self, *, timeout_s: float, **request: Any) -> Any:
        _await_server(self._name, self._client.service_is_ready)
        reply = self._client.call_async(self._kind.Request(**request))
        return _unless_failed(_outcome(reply, self._name, self._client.service_is_ready, timeout_s))


class ActionCaller:
    """Runs an action whose result has an `error` field, and raises that error."""

    def __init__(self, node: Node, kind: Any, name: str) -> None:
        self._client = ActionClient(node, kind, name)
        self._kind = kind
        self._name = name

    def await_server(self) -> None:
        _await_server(self._name, self._client.server_is_ready)

    def __call__(
        self, *, timeout_s: float, poll: Callable[[], object] = lambda: None, **goal: Any
    ) -> Any:
        """`poll` is called while waiting. Whatever ends the wait early cancels the goal."""
        alive = self._client.server_is_ready
        self.await_server()
        sent = self._client.send_goal_async(self._kind.Goal(**goal))
        handle = _outcome(sent, self._name, alive, _START_TIMEOUT_S)
        if not handle.accepted:
            raise FocalError(f"{self._name} is busy with another goal")
        try:
            done = _outcome(handle.get_result_async(), self._name, alive, timeout_s, poll)
        except BaseException:
            handle.cancel_goal_async()
            raise
        return _unless_failed(done.result)


def raise_if_cancelled(goal: Any) -> None:
    if goal.is_cancel_requested:
        raise CancelledError


def _await_server(name: str, ready: Callable[[], bool]) -> None:
    start = time.monotonic()
    told = False
    while not ready():
        waited_s = time.monotonic() - start
        if waited_s > _START_TIMEOUT_S:
            raise SilenceError(f"no node offers {name} after {_START_TIMEOUT_S:.0f} s")
        if waited_s > _PATIENCE_S and not told:
            log.info("waiting for a node to offer %s", name)
            told = True
        time.sleep(_POLL_S)


def _outcome(
    future: Any,
    name: str,
    alive: Callable[[], bool],
    timeout_s: float,
    poll: Callable[[], object] = lambda: None,
) -> Any:
    done = threading.Event()
    future.add_done_callback(lambda _: done.set())
    deadline = time.monotonic() + timeout_s
    while not done.wait(_POLL_S):
        poll()
        if not alive() and not done.wait(2.0):
            raise SilenceError(f"the node that offers {name} has gone")
        if time.monotonic() > deadline:
            raise SilenceError(f"{name} gave no reply in {timeout_s:.0f} s")
    return future.result()


def _unless_failed(reply: Any) -> Any:
    if reply.error:
        raise FocalError(reply.error)
    return reply
