"""The round's teacher on a robot: whoever listens to the question and calls the answer service."""

import logging
import time
import uuid
from collections.abc import Callable
from typing import Any

from std_msgs.msg import String

from focal_core.errors import FocalError
from focal_core.messages import stamp_ns_from
from focal_core.ros.node import LATCHED, FocalNode, Jobs
from focal_core.ros.to_messages import image_message
from focal_interfaces.msg import Name, Question
from focal_interfaces.srv import Answer
from focal_learner.lesson import Lesson
from focal_learner.method import Views

log = logging.getLogger(__name__)
_CLOSED = "that question is no longer open"


class RemoteTeacher:
    def __init__(
        self,
        node: FocalNode,
        scene: Callable[[], Any],
        poll: Callable[[], None],
        *,
        timeout_s: float,
    ) -> None:
        self._scene = scene
        self._poll = poll
        self._timeout_s = timeout_s
        self._questions = node.create_publisher(Question, "focal/question", LATCHED)
        self._speech = node.create_publisher(String, "focal/say", 10)
        self._names = node.create_publisher(Name, "focal/names", 100)
        self._answers = Jobs(node)
        self._open_id = ""
        self._learn: Callable[[str], Lesson] | None = None
        self._lesson: Lesson | None = None
        node.create_service(Answer, "focal/answer", self._on_answer, callback_group=node.served)

    def tell(self, text: str) -> None:
        log.info("%s", text)
        self._speech.publish(String(data=text))

    def ask(
        self, text: str, index: int, views: Views, learn: Callable[[str], Lesson]
    ) -> Lesson | None:
        self._learn, self._lesson, self._open_id = learn, None, uuid.uuid4().hex[:12]
        pictures = list(map(image_message, views.pictures))
        self._speech.publish(String(data=text))
        self._questions.publish(
            Question(
                id=self._open_id,
                text=text,
                scene=self._scene(),
                object_index=index,
                pictures=pictures,
            )
        )
        deadline = time.monotonic() + self._timeout_s
        try:
            while self._open_id and time.monotonic() < deadline:
                self._poll()
                self._answers.run_next(timeout_s=0.1)
            if self._open_id:
                log.warning("no answer came in %g s", self._timeout_s)
        finally:
            self._open_id = ""
            self._questions.publish(Question())
            self._refuse_stragglers()
            scene = self._scene()
            self._names.publish(
                Name(
                    scene_stamp_ns=stamp_ns_from(scene.header),
                    box=scene.objects[index].box,
                    text=self._lesson.label if self._lesson else "",
                )
            )
        return self._lesson

    def _refuse_stragglers(self) -> None:
        """Reply to the answers that were on their way to the main thread as a question closed."""
        while self._answers.run_next(timeout_s=0.02):
            pass

    async def _on_answer(self, request: Any, _: Any) -> Any:
        if not self._is_open(request):
            return Answer.Response(error=_CLOSED)
        return await self._answers.submit(lambda: self._take(request))

    def _take(self, request: Any) -> Any:
        if self._learn is None or not self._is_open(request):
            return Answer.Response(error=_CLOSED)
        try:
            self._lesson = self._learn(request.text) if request.text.strip() else None
        except FocalError as error:
            # The question stays open, so that the sweep is not lost.
            return Answer.Response(error=str(error))
        self._open_id = ""
        return Answer.Response(label=self._lesson.label if self._lesson else "")

    def _is_open(self, request: Any) -> bool:
        return bool(self._open_id) and request.question_id == self._open_id
