"""Looks at the table between rounds. None is waited for, so a round can begin at any moment."""

import time
from typing import Any

from focal_core.errors import FocalError
from focal_core.messages import scene_from
from focal_core.ros.node import FocalNode
from focal_interfaces.srv import Locate
from focal_learner.method import Views
from focal_learner.sight import LiveGlances
from focal_perception.embedder import Embedder

_TIMEOUT_S = 90.0
_REST_S = 0.5
"""After a round, in case the next follows at once, and after a failure."""


class LiveView:
    def __init__(self, node: FocalNode, embedder: Embedder, *, rate_hz: float) -> None:
        self._node = node
        self._glances = LiveGlances(embedder)
        self._rate_hz = rate_hz
        self._locate = node.create_client(Locate, "focal/locate")
        self._reply: Any = None
        self.start_over()

    def start_over(self) -> None:
        """Drop the look in progress, and rest before the next."""
        if self._reply is not None:
            self._node.between_callbacks(lambda: self._locate.remove_pending_request(self._reply))
        self._reply = None
        self._due = time.monotonic() + _REST_S

    def step(self) -> tuple[Any, list[Views]] | None:
        """Returns a scene's message and its glances, if a look has come in."""
        response = None
        if self._reply is not None and self._reply.done():
            response, self._reply = self._reply.result(), None
            if response.error:
                self.start_over()
                raise FocalError(response.error)
        now = time.monotonic()
        if self._reply is not None and now > self._due + _TIMEOUT_S:
            self.start_over()
        elif self._reply is None and now >= self._due and self._locate.service_is_ready():
            # The localizer works on the next frame while this one is embedded.
            self._due = max(self._due + 1 / self._rate_hz, now)
            self._reply = self._node.between_callbacks(self._request)
        return response and (response.scene, self._glances.of(scene_from(response.scene)))

    def _request(self) -> Any:
        reply = self._locate.call_async(Locate.Request(quick=True))
        reply.add_done_callback(lambda _: self._node.jobs.wake())
        return reply
