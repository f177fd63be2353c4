"""One pass through the protocol, and its accuracies."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from focal_core.arrays import Array
from focal_eval.fscil.curriculum import Curriculum


class Learner(Protocol):
    """It starts out knowing the base classes."""

    def learn(self, shots: Array) -> None:
        """Add the next classes from the training pictures at these positions."""

    def predict(self, count: int) -> Array:
        """A class for each of the first so many test pictures."""


@dataclass(frozen=True)
class Run:
    """Percentages at each step: on all classes so far, on the base ones, and on the new ones."""

    accuracy: list[float]
    base_accuracy: list[float]
    new_accuracy: list[float | None]


def run_steps(learner: Learner, curriculum: Curriculum, seed: int) -> Run:
    test, counts = curriculum.test, curriculum.plan.class_counts
    base = test.count(counts[0])
    run = Run([], [], [])
    for shots, class_count in zip([None, *curriculum.shots(seed)], counts, strict=True):
        if shots is not None:
            learner.learn(shots)
        count = test.count(class_count)
        right = 100.0 * np.equal(learner.predict(count), test.classes[:count])
        run.accuracy.append(float(right.mean()))
        run.base_accuracy.append(float(right[:base].mean()))
        run.new_accuracy.append(None if shots is None else float(right[base:].mean()))
    return run
