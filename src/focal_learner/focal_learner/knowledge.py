"""A method kept in step with a memory."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from focal_core.errors import MemoryFileError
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
        self._reload()

    @property
    def lesson_count(self) -> int:
        return len(self._label_of)

    def catch_up(self) -> None:
        """Take in what has been added to the memory, or corrected in it, by any process.

        After a correction the method starts afresh, so nothing of the old lesson can linger.
        """
        if self._memory is None:
            return
        entries = self._memory.entries()
        if not self._label_of.items() <= {(one.uid, one.label) for one in entries}:
            earlier, place_of = self.method, {uid: at for at, uid in enumerate(self._label_of)}
            self._reload()
            if self._label_of and self._label_of.keys() <= place_of.keys():
                self.method.inherit(earlier, [place_of[uid] for uid in self._label_of])
        elif new := [one.number for one in entries if one.uid not in self._label_of]:
            stored = self._memory.lessons(after_id=new[0] - 1).values()
            self._absorb([lesson for lesson in stored if lesson.uid not in self._label_of])

    def teach(
        self, examples: Iterable[tuple[str, Views]], *, guess: str | None = None
    ) -> list[Lesson]:
        """Make a lesson of each name and its views. All are stored and learned, or none."""
        lessons = []
        try:
            for name, views in examples:
                label = clean_label(name)
                thumbnails = (as_jpeg(one, longest_side_px=_THUMBNAIL_PX) for one in views.pictures)
                statistics = self.method.summarise(label, views)
                lessons.append(Lesson(label, statistics, next(thumbnails, b""), guess=guess))
                self._absorb(lessons[-1:], views)
            if self._memory:
                self._memory.add(lessons)
        except Exception:
            if lessons:
                self._start_afresh()  # The memory may be as unreadable now as it was unwritable.
                with suppress(MemoryFileError):
                    self.catch_up()
            raise
        return lessons

    def contradiction(self, lesson: Lesson) -> str | None:
        """The class that a lesson looks much more like than its own, if there is one."""
        if lesson.uid not in self._label_of:
            return None
        return self.method.contradiction(list(self._label_of).index(lesson.uid))

    def _reload(self) -> None:
        stored = list(self._memory.lessons().values()) if self._memory else []
        self._start_afresh()
        self._absorb(stored)

    def _start_afresh(self) -> None:
        self.method = self._make_method()
        self._label_of: dict[str, str] = {}
        """By uid, in the order that the method took the lessons in."""

    def _absorb(self, lessons: list[Lesson], views: Views | None = None) -> None:
        if lessons:
            self.method.absorb(lessons, views)
            self._label_of.update((lesson.uid, lesson.label) for lesson in lessons)
