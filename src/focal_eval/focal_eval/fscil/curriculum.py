"""Which pictures are taught at each step of the protocol, and which are tested."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from focal_core.arrays import Array
from focal_core.errors import InputError
from focal_core.folders import ObjectFiles
from focal_eval.datasets import Dataset, held_out

_BASE_SHARE = 0.6
_WAYS = 5


@dataclass(frozen=True)
class Plan:
    """`base` classes with all their pictures, then `steps` of `ways` classes with `shots` each."""

    base: int
    ways: int
    shots: int
    steps: int

    @classmethod
    def fitted(
        cls, class_count: int, *, base: int | None, ways: int | None, shots: int, steps: int | None
    ) -> "Plan":
        """What is left open is the published protocol, scaled to this many classes."""
        base = base or max(2, round(_BASE_SHARE * class_count))
        ways = ways or max(1, min(_WAYS, class_count - base))
        plan = cls(base, ways, shots, steps or max(1, (class_count - base) // ways))
        if plan.class_counts[-1] > class_count:
            raise InputError(
                f"{base} base classes and {plan.steps} x {ways} new ones need "
                f"{plan.class_counts[-1]} classes, and the data set has {class_count}"
            )
        return plan

    @property
    def class_counts(self) -> list[int]:
        """After base training, and after each step."""
        return [self.base + step * self.ways for step in range(self.steps + 1)]


@dataclass(frozen=True, eq=False)
class Split:
    """Pictures in the order of their classes, so those of the first classes come first."""

    files: list[Path]
    classes: Array

    def count(self, class_count: int) -> int:
        """How many pictures the first so many classes have."""
        return int(np.searchsorted(self.classes, class_count))

    def of_class(self, number: int) -> Array:
        return np.flatnonzero(self.classes == number)


class Curriculum:
    """Classes are numbered in the alphabetical order of their names."""

    def __init__(self, dataset: Dataset, plan: Plan) -> None:
        self.plan = plan
        labels = sorted({one.label for one in dataset.train})[: plan.class_counts[-1]]
        train, test = dataset.train, dataset.test
        if not test:
            tested = set(held_out((one.label for one in train), np.random.default_rng(0)))
            test = [one for number, one in enumerate(train) if number in tested]
            train = [one for number, one in enumerate(train) if number not in tested]
        self.train, self.test = _split(train, labels), _split(test, labels)
        for number, label in enumerate(labels):
            count = len(self.train.of_class(number))
            if number >= plan.base and count < plan.shots:
                raise InputError(
                    f"the class {label!r} has fewer training pictures than shots: "
                    f"{count}, not {plan.shots}"
                )
            if not len(self.test.of_class(number)):
                raise InputError(f"the class {label!r} has no picture to test on")
        self.base_count = self.train.count(plan.base)
        """The base classes' training pictures are the first so many."""

    def base_sample(self, most: int) -> Array:
        """Evenly spaced positions in each base class, whose files may be sorted by kind."""
        groups = map(self.train.of_class, range(self.plan.base))
        return np.unique([group[np.arange(most) * len(group) // most] for group in groups])

    def shots(self, seed: int) -> list[Array]:
        """For each step, positions in `train`."""
        random, plan = np.random.default_rng(seed), self.plan
        drawn = [
            random.choice(self.train.of_class(number), plan.shots, replace=False)
            for number in range(plan.base, plan.class_counts[-1])
        ]
        return np.split(np.concatenate(drawn), plan.steps)


def _split(objects: list[ObjectFiles], labels: list[str]) -> Split:
    number_of = {label: number for number, label in enumerate(labels)}
    used = sorted((one for one in objects if one.label in number_of), key=lambda one: one.label)
    classes = [number_of[one.label] for one in used for _ in one.files]
    return Split([file for one in used for file in one.files], np.array(classes, np.int64))
