"""Looks at the table between rounds. None is waited for, so a round can begin at any moment."""

import dataclasses
import time
from typing import Any

from focal_core.errors import FocalError
from focal_core.messages import scene_from
from focal_core.ros.node import FocalNode
from focal_interfaces.srv import Locate
from focal_learner.method import Views
from focal_learner.sight import glances_of
from focal_perception.embedder import Embedder

_TIMEOUT_S = 90.0


class LiveView:
    def __init__(self, node: FocalNode, embedder: Embedder, *, rest_s: float) -> None:
        self._node = node
        self._embedder = embedder
        self._rest_s = rest_s
        self._locate = node.create_client(Locate, "focal/locate")
        self._reply: Any = None
        self.start_over()

    def start_over(self) -> None:
        """Drop the look in progress, and rest before the next."""
        if self._reply is not None:
            self._node.between_callbacks(lambda: self._locate.remove_pending_request(self._reply))
        self._reply = None
        self._glances: list[Views] = []
        self._since = time.monotonic()

    def step(self) -> tuple[Any, list[Views]] | None:
        """Do a little of the work. Returns a scene's message and its glances once all is done."""
        waited_s = time.monotonic() - self._since
        if self._reply is None:
            if waited_s > self._rest_s and self._locate.service_is_ready():
                request, self._since = Locate.Request(quick=True), time.monotonic()
                self._reply = self._node.between_callbacks(lambda: self._locate.call_async(request))
            return None
        if not self._reply.done():
            if waited_s > _TIMEOUT_S:
                self.start_over()
            return None
        response, glances = self._reply.result(), self._glances
        if len(glances) < len(response.scene.objects):
            scene = scene_from(response.scene)
            one = dataclasses.replace(scene, objects=(scene.objects[len(glances)],))
            glances += glances_of(self._embedder, one)
            return None
        self.start_over()
        if response.error:
            raise FocalError(response.error)
        return response.scene, glances
