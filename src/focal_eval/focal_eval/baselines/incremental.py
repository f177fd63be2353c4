"""What the baselines share: each learns from one lesson's views at a time."""

from abc import abstractmethod
from collections.abc import Sequence

from focal_core.arrays import Array
from focal_learner.lesson import Lesson, Statistics
from focal_learner.method import Method, Views


class Baseline(Method):
    """Classes are numbered as in `labels`. The backbone is frozen."""

    def __init__(self, *, seed: int = 0) -> None:
        self._seed = seed
        self._labels: list[str] = []

    @property
    def labels(self) -> Sequence[str]:
        return self._labels

    def summarise(self, label: str, views: Views) -> Statistics:
        return {"views": views.features}

    def absorb(self, lessons: Sequence[Lesson], views: Views | None = None) -> None:
        for lesson in lessons:
            if lesson.label not in self._labels:
                self._labels.append(lesson.label)
            self._learn(self._labels.index(lesson.label), lesson.statistics["views"])

    def fit(self) -> None:
        """`absorb` leaves nothing to do."""

    def interest(self, views: Views) -> float:
        return self._uncertainty(views.features) if self._labels else 0.0

    def _uncertainty(self, features: Array) -> float:
        """Least confidence, unless the paper gives the method another acquisition."""
        return -float(self.probabilities(features).max(axis=1).mean())

    @abstractmethod
    def _learn(self, class_number: int, features: Array) -> None: ...
