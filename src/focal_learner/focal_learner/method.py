"""What the round and the evaluation need of a learning method."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from focal_core.arrays import Array, Picture
from focal_learner.lesson import Lesson, Statistics


@dataclass(frozen=True, eq=False)
class Views:
    """The features of one object's views, a row each, and pictures of some to show a person."""

    features: Array
    pictures: tuple[Picture, ...] = ()
    with_glance: bool = False
    """Whether the last row is the head camera's small crop from across the table."""
    track: int = 0
    """Tells the object from others for as long as it stays on the table; 0 if nothing does."""

    @property
    def is_glance(self) -> bool:
        return self.with_glance and len(self.features) == 1


@dataclass(frozen=True)
class Recognition:
    """`label` is None for an unknown object; `best` is the nearest class regardless."""

    label: str | None = None
    best: str | None = None
    confidence: float = 0.0


class Method(Protocol):
    """The defaults are the paper's: it asks every time, and has no "unknown"."""

    @property
    def labels(self) -> Sequence[str]:
        """The classes met so far."""

    @property
    def size_bytes(self) -> int:
        """The size of all that must be kept of the lessons."""

    def summarise(self, label: str, views: Views) -> Statistics:
        """All that is to be kept of a new lesson."""

    def absorb(self, lessons: Sequence[Lesson], views: Views | None = None) -> None:
        """Take in lessons. `views` are those of the last one, if it was taught just now."""

    def inherit(self, earlier: "Method", places: Sequence[int]) -> None:
        """Save work after a correction. Each lesson here was that one of `earlier`, from 0."""
        return

    def fit(self) -> None:
        """Bring the classifier up to date, which otherwise happens when it is next needed."""

    def probabilities(self, features: Array) -> Array:
        """Of each of `labels` (columns) for each view (rows). There must be a label."""

    def interest(self, views: Views) -> float:
        """How much a name for this object would teach, as a rank among those on one table."""

    def recognise(self, views: Views) -> Recognition:
        if not self.labels:
            return Recognition()
        probabilities = self.probabilities(views.features).mean(axis=0)
        best = self.labels[probabilities.argmax()]
        return Recognition(best, best, float(probabilities.max()))

    def doubt(self, views: Views) -> float:
        """From 0 to 1: the chance with which to ask about this object."""
        return 1.0

    def contradiction(self, number: int) -> str | None:
        """The class that a lesson, counted from 0, looks much more like than its own."""
        return None
