"""The round's teacher on a robot: whoever listens to the question and calls the answer service."""

import logging
import time
import uuid
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, Protocol

from std_msgs.msg import String

from focal_core.errors import InputError
from focal_core.ros.node import LATCHED, FocalNode
from focal_core.ros.to_messages import image_message
from focal_interfaces.msg import Question
from focal_interfaces.srv import Answer
from focal_learner.lesson import Lesson
from focal_learner.method import Views
from focal_learner.query import Query
from focal_learner.ros.name_topic import NameTopic

log = logging.getLogger(__name__)


class Asker(Protocol):
    """What a question needs of the round in progress."""

    @property
    def scene(self) -> Any: ...

    def query_about(self, views: Views) -> Query: ...

    def wait(self) -> None:
        """Let a moment pass, in which requests are served. A cancelled round raises."""


@dataclass
class _Open:
    message: Any
    views: Views
    learn: Callable[[str], Lesson]
    lesson: Lesson | None = None


class RemoteTeacher:
    def __init__(
        self, node: FocalNode, asker: Asker, names: NameTopic, *, timeout_s: float
    ) -> None:
        self._asker = asker
        self._names = names
        self._timeout_s = timeout_s
        self._open: _Open | None = None
        self._questions = node.create_publisher(Question, "focal/question", LATCHED)
        self._questions.publish(Question())  # A learner that was killed may have left one open.
        self._speech = node.create_publisher(String, "focal/say", 10)
        node.serve(Answer, "focal/answer", self._answer)

    @property
    def open_track(self) -> int | None:
        return self._open.views.track if self._open else None

    def tell(self, text: str) -> None:
        log.info("%s", text)
        self._speech.publish(String(data=text))

    def ask(
        self, text: str, index: int, views: Views, learn: Callable[[str], Lesson]
    ) -> Lesson | None:
        """The wording is the query's, which also knows of objections and corrections."""
        message = Question(
            id=uuid.uuid4().hex[:12],
            scene=self._asker.scene,
            object_index=index,
            pictures=list(map(image_message, views.pictures)),
        )
        self._open = asked = _Open(message, views, learn)
        deadline = time.monotonic() + self._timeout_s
        try:
            self.pose()
            while self._open and time.monotonic() < deadline:
                self._asker.wait()
            if self._open:
                log.warning("no answer came in %g s", self._timeout_s)
        finally:
            self.close()
        return asked.lesson

    def pose(self) -> None:
        """Publish the open question, if there is one and it is new or has changed."""
        if self._open is None:
            return
        message, query = self._open.message, self._asker.query_about(self._open.views)
        fields = asdict(query) | {"guesses": list(query.guesses)}
        if query.text != message.text:
            self._speech.publish(String(data=query.text))
        if any(getattr(message, name) != value for name, value in fields.items()):
            for name, value in fields.items():
                setattr(message, name, value)
            self._questions.publish(message)

    def close(self) -> None:
        """End the open question, if there is one. Without a lesson it counts as skipped."""
        asked, self._open = self._open, None
        if asked is not None:
            self._questions.publish(Question())
            self._names.publish(asked.message.scene, asked.message.object_index, asked.lesson)

    def _answer(self, request: Any) -> Any:
        asked = self._open
        if asked is None or request.question_id != asked.message.id:
            raise InputError("that question is no longer open")
        # If this fails the question stays open, so that the sweep is not lost.
        asked.lesson = asked.learn(request.text) if request.text.strip() else None
        self.close()
        return Answer.Response(label=asked.lesson.label if asked.lesson else "")
