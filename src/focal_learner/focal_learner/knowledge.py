"""A method kept in step with a memory."""

from collections.abc import Callable, Iterable

from focal_core.labels import clean_label
from focal_core.photos import as_jpeg
from focal_learner.lesson import Lesson
from focal_learner.memory import Memory
from focal_learner.method import Method, Views

_THUMBNAIL_PX = 96


class Knowledge:
    """Without a memory, as in an experiment, lessons last only as long as this object."""

    def __init__(self, make_method: Callable[[], Method], memory: Memory | None = None) -> None:
        self._make_method = make_method
        self._memory = memory
        self._last_id = 0
        self._reload()

    @property
    def lesson_count(self) -> int:
        return len(self._number_of)

    def catch_up(self) -> None:
        """Take in the lessons that other processes have stored."""
        stored = self._memory.lessons(after_id=self._last_id) if self._memory else {}
        self._last_id = max(stored, default=self._last_id)
        self._absorb([lesson for lesson in stored.values() if lesson.uid not in self._number_of])

    def teach(self, examples: Iterable[tuple[str, Views]]) -> list[Lesson]:
        """Make a lesson of each name and its views. All are stored and learned, or none."""
        lessons = []
        try:
            for name, views in examples:
                label = clean_label(name)
                thumbnails = (as_jpeg(one, longest_side_px=_THUMBNAIL_PX) for one in views.pictures)
                statistics = self.method.summarise(label, views)
                lessons.append(Lesson(label, statistics, next(thumbnails, b"")))
                self._absorb(lessons[-1:], views)
            if self._memory:
                self._memory.add(lessons)
        except Exception:
            if lessons:
                self._reload()
            raise
        return lessons

    def contradiction(self, lesson: Lesson) -> str | None:
        """The class that a lesson looks much more like than its own, if there is one."""
        return self.method.contradiction(self._number_of[lesson.uid])

    def _reload(self) -> None:
        self.method = self._make_method()
        self._number_of: dict[str, int] = {}
        self._last_id = 0
        self.catch_up()

    def _absorb(self, lessons: list[Lesson], views: Views | None = None) -> None:
        if lessons:
            self.method.absorb(lessons, views)
            for lesson in lessons:
                self._number_of[lesson.uid] = len(self._number_of)
