"""The Robot of the keyboard and the page, over ROS."""

import dataclasses
import logging
import math
import threading
import time
from typing import Any

import numpy as np
from std_msgs.msg import String
from std_srvs.srv import SetBool, Trigger

from focal_core.errors import CancelledError, FocalError, InputError
from focal_core.image_messages import picture_from
from focal_core.ros.calls import ROUND_TIMEOUT_S, ActionCaller
from focal_core.ros.node import LATCHED, FocalNode
from focal_core.ros.prompt_calls import PromptCaller
from focal_interfaces import msg, srv
from focal_interfaces.action import Round
from focal_learner.method import Recognition
from focal_learner.query import Query
from focal_teacher.robot import OpenQuestion, SeenObject, Sighting, Status

log = logging.getLogger(__name__)
_SENTENCES_KEPT = 3
_GONE_S = 3.0


class RobotLink:
    """`changed` is set whenever there is something new to show."""

    def __init__(self, node: FocalNode) -> None:
        self.status = Status()
        self.question: OpenQuestion | None = None
        self.sighting: Sighting | None = None
        self.halted = ""
        self.said: tuple[str, ...] = ()
        self.changed = threading.Event()
        self._node = node
        self._sightings: Any = None
        self._playing = threading.Lock()
        self._closed = False
        self._heard_at = math.inf
        self._round = ActionCaller(node, Round, "focal/round")
        self._answer = PromptCaller(node, srv.Answer, "focal/answer")
        self._undo = PromptCaller(node, srv.Correct, "focal/undo")
        self._pick = PromptCaller(node, srv.Pick, "focal/pick")
        self._pause = PromptCaller(node, SetBool, "focal/pause")
        self._stop = PromptCaller(node, Trigger, "focal/stop")
        self._resume = PromptCaller(node, Trigger, "focal/resume")
        self._topic = node.resolve_topic_name("focal/status")
        node.create_subscription(msg.Status, self._topic, self._on_status, LATCHED)
        node.create_subscription(msg.Question, "focal/question", self._on_question, LATCHED)
        node.create_subscription(String, "focal/halted", self._on_halted, LATCHED)
        node.create_subscription(String, "focal/say", self._on_said, 10)

    @property
    def is_free(self) -> bool:
        return self.status.activity == "idle" and not self._playing.locked()

    def answer(self, question_id: str, name: str) -> str:
        return self._answer(question_id=question_id, text=name).label

    def undo(self) -> None:
        self._undo()

    def pick(self, track: int, *, wrong: bool) -> None:
        self._pick(track=track, wrong=wrong)

    def pause(self, paused: bool) -> None:
        self._pause(data=paused)

    def stop(self) -> None:
        self._stop()

    def resume(self) -> None:
        self._resume()

    def start_round(self) -> None:
        if not self._playing.acquire(blocking=False):
            raise InputError("a round is under way")
        threading.Thread(target=self._play, daemon=True).start()

    def await_learner(self) -> None:
        """Says so if it takes long."""
        self._round.await_server()

    def watch(self, watched: bool) -> None:
        """The learner keeps up a live view only for as long as someone subscribes to it."""
        node, old = self._node, self._sightings
        if watched and old is None:
            self._sightings = node.between_callbacks(
                lambda: node.create_subscription(
                    msg.Sighting, "focal/sighting", self._on_sighting, LATCHED
                )
            )
        elif not watched and old is not None:
            self._sightings = None
            node.between_callbacks(lambda: node.destroy_subscription(old))

    def check(self) -> None:
        """A learner that has gone cannot say so."""
        if self._node.count_publishers(self._topic):
            self._heard_at = time.monotonic()
        elif time.monotonic() - self._heard_at > _GONE_S:
            self.status, self.question = Status(activity="gone"), None

    def close(self) -> None:
        """Cancel the round that was started here, if it is still under way."""
        self._closed = True
        self._playing.acquire(timeout=1)

    def _play(self) -> None:
        def poll() -> None:
            if self._closed:
                raise CancelledError

        try:
            self._round(timeout_s=ROUND_TIMEOUT_S, poll=poll)
        except CancelledError:
            pass
        except FocalError as error:
            log.error("%s", error)
        finally:
            self._playing.release()
            self.changed.set()

    def _on_status(self, message: Any) -> None:
        fields = {one.name: getattr(message, one.name) for one in dataclasses.fields(Status)}
        self._heard_at = time.monotonic()
        self.status = dataclasses.replace(Status(**fields), labels=tuple(message.labels))
        self.changed.set()

    def _on_question(self, message: Any) -> None:
        query = Query(message.text, message.reason, message.guess, tuple(message.guesses))
        pictures = tuple(map(picture_from, message.pictures))
        self.question = OpenQuestion(message.id, query, pictures) if message.id else None
        self.changed.set()

    def _on_sighting(self, message: Any) -> None:
        objects = [
            SeenObject(
                found.track,
                np.array(found.box),
                picture_from(found.crop),
                Recognition(named.label or None, named.best or None, named.confidence),
            )
            for found, named in zip(message.scene.objects, message.recognitions, strict=True)
        ]
        self.sighting = Sighting(picture_from(message.scene.picture), tuple(objects))
        self.changed.set()

    def _on_halted(self, message: Any) -> None:
        self.halted = message.data
        self.changed.set()

    def _on_said(self, message: Any) -> None:
        self.said = (*self.said, message.data)[-_SENTENCES_KEPT:]
        self.changed.set()
