"""Uploaded photos of one object, which become a question like any of the robot's."""

import threading
import uuid
from collections.abc import Sequence
from itertools import chain, islice
from pathlib import PurePath
from typing import IO

from focal_core.errors import InputError
from focal_core.folders import is_hidden
from focal_core.limits import MAX_UPLOAD_PHOTOS, check_views
from focal_core.photos import PHOTO_SUFFIXES, read_photo
from focal_learner import wording
from focal_learner.learner import Learner
from focal_learner.method import Views
from focal_learner.query import query_about
from focal_teacher.robot import OpenQuestion

_SHOWN = 3


class Uploads:
    """Any thread may use it. New photos take the place of those that were not answered."""

    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        self.question: OpenQuestion | None = None
        self._views: Views | None = None
        self._lock = threading.Lock()

    def receive(self, files: Sequence[tuple[str, IO[bytes]]]) -> tuple[str, list[str]]:
        """Returns the question's id, and the names of the files passed over as no photos."""
        check_views(len(files), MAX_UPLOAD_PHOTOS)
        shown = [(name, file) for name, file in files if not is_hidden(name)]
        others = [name for name, _ in shown if PurePath(name).suffix.lower() not in PHOTO_SUFFIXES]
        pictures = (read_photo(file, name) for name, file in shown if name not in others)
        if not (first := tuple(islice(pictures, _SHOWN))):
            raise InputError(f"there is no photo among: {', '.join(name for name, _ in files)}")
        views = Views(self.learner.embedder.embed(chain(first, pictures)), first)
        question_id = uuid.uuid4().hex
        with self._lock:
            self._pose(question_id, views)
        return question_id, others

    def reconsider(self) -> None:
        """The memory has changed, and with it maybe the guess."""
        with self._lock:
            if self.question and self._views:
                self._pose(self.question.id, self._views)

    def answer(self, question_id: str, name: str) -> str:
        """An empty name skips. Returns what the robot would say."""
        with self._lock:
            if not (self.question and self._views and self.question.id == question_id):
                raise InputError("that question is no longer open")
            said = ""
            if name:
                knowledge = self.learner.current_knowledge()
                guess = knowledge.method.recognise(self._views).label or ""
                (lesson,) = knowledge.teach([(name, self._views)], guess=guess)
                said = wording.thanks(lesson.label, guess)
                if rival := knowledge.contradiction(lesson):
                    said += f" {wording.objection(lesson.label, rival)}"
            self.question = self._views = None
            return said

    def _pose(self, question_id: str, views: Views) -> None:
        query = query_about(self.learner.current_knowledge().method, views, "photographer")
        self.question, self._views = OpenQuestion(question_id, query, views.pictures), views
