"""A data set in the place of robot and teacher, so that experiments play the robot's own round."""

import time
from collections.abc import Callable, Sequence

import numpy as np

from focal_eval.features import Features
from focal_learner.knowledge import Knowledge
from focal_learner.lesson import Lesson
from focal_learner.method import Method, Views
from focal_learner.round import Policy, play_round


class Classroom:
    """`slips` is the share of answers that name another class, drawn at random."""

    def __init__(self, features: Features, method: Method, *, seed: int, slips: float = 0) -> None:
        self.knowledge = Knowledge(lambda: method)
        self._features = features
        self._slips = slips
        self._classes = sorted(set(features.labels))
        self._ties, self._mistakes = np.random.default_rng([seed, 1]).spawn(2)
        self._table: Sequence[int] = ()
        self._asked: list[int] = []
        self.update_ms = 0.0
        """The time that the latest round spent on learning its lessons."""

    def play(self, table: Sequence[int], policy: Policy) -> list[int]:
        """One round on these objects. Returns those that were asked about."""
        self._table, self._asked, self.update_ms = table, [], 0.0
        play_round(self.knowledge, self, self, policy, self._ties)
        return self._asked

    def glance(self) -> list[Views]:
        return [Views(self.sweep(index).features[:1]) for index in range(len(self._table))]

    def sweep(self, index: int) -> Views:
        return self._features.views(self._table[index])

    def tell(self, text: str) -> None:
        """Nobody listens."""

    def ask(self, text: str, index: int, views: Views, learn: Callable[[str], Lesson]) -> Lesson:
        self._asked.append(self._table[index])
        name = self._features.labels[self._table[index]]
        if self._mistakes.random() < self._slips and len(self._classes) > 1:
            name = str(self._mistakes.choice([one for one in self._classes if one != name]))
        start = time.perf_counter()
        lesson = learn(name)
        self.knowledge.method.fit()
        self.update_ms += 1000 * (time.perf_counter() - start)
        return lesson
