"""All that a person can do on the page, and keeping the board in step with it."""

import threading
from collections.abc import Callable
from typing import Any

from focal_core.errors import FocalError, InputError
from focal_core.labels import clean_label
from focal_learner import wording
from focal_learner.corrections import Correction
from focal_learner.learner import Learner
from focal_learner.memory import Memory
from focal_teacher.page import panels
from focal_teacher.page.board import Board
from focal_teacher.page.uploads import Uploads
from focal_teacher.replies import Reply, understand
from focal_teacher.robot import Robot


class Desk:
    """It uses the memory's file as the command line does; a running robot follows by itself."""

    def __init__(self, robot: Robot | None = None, *, start_rounds: bool = False) -> None:
        self.board = Board()
        self._robot = robot
        self._start_rounds = start_rounds
        self._uploads: Uploads | None = None
        self._shown: dict[str, object] = {}
        self._lock = threading.Lock()

    def use(self, learner: Learner) -> None:
        self._uploads = Uploads(learner)

    @property
    def robot(self) -> Robot:
        if self._robot is None:
            raise InputError("this page has no robot")
        return self._robot

    @property
    def uploads(self) -> Uploads:
        if self._uploads is None:
            raise InputError("the robot is still starting")
        return self._uploads

    @property
    def memory(self) -> Memory:
        return self.uploads.learner.memory

    def answer(self, question_id: str, text: str, *, exact: bool) -> panels.Panel:
        """`exact` is for a button's text. Returns what to tell the person, or to ask back."""
        robot, photos = self._robot, self._uploads and self._uploads.question
        asked = [one for one in (photos, robot and robot.question) if one and one.id == question_id]
        if not asked:
            raise InputError("that question is no longer open")
        guess = asked[0].query.guess
        if exact:
            reply = Reply("name", clean_label(text)) if text else Reply("skip")
        else:
            reply = understand(text, guess, self.memory.classes())
        if reply.meant:
            return {"typed": reply.name, "meant": reply.meant}
        if reply.kind == "unnamed":
            return {"hint": "Then please tell me its name."}
        if reply.kind == "undo":
            return {"said": Correction("undo").apply(self.memory)}
        if asked[0] is photos:
            return {"said": self.uploads.answer(question_id, reply.name)}
        label = self.robot.answer(question_id, reply.name)
        return {"said": label and wording.thanks(label, guess)}

    def refresh(self) -> None:
        """Post whatever has changed. It costs almost nothing when nothing has."""
        robot, uploads = self._robot, self._uploads
        with self._lock:
            self.board.post(
                "robot", robot and panels.robot_panel(robot, start_rounds=self._start_rounds)
            )
            self._post("question", robot and robot.question, panels.question_panel)
            self._post("sighting", robot and robot.sighting, panels.sighting_panel)
            self._post("memory", uploads and (self.memory.path, self.memory.stamp()), self._lessons)
            self._post("photos", uploads and uploads.question, panels.question_panel)

    def _post(self, name: str, source: Any, panel: Callable[[Any], panels.Panel]) -> None:
        if name not in self._shown or source != self._shown[name]:
            self._shown[name] = source
            self.board.post(name, source and panel(source))

    def _lessons(self, _: object) -> panels.Panel:
        try:
            if self.uploads.question:
                self.uploads.reconsider()
            return panels.memory_panel(self.memory.entries())
        except FocalError as error:
            return panels.memory_panel([]) | {"problem": str(error)}
