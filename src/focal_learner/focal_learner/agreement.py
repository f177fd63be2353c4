"""How much each lesson looks like the other lessons of its class, and like other classes.

Every lesson is tried against all the rest as if it were a new object. That shows what familiar
and strange look like for this robot and these objects, and which lessons are slips.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import expit

from focal_core.arrays import Array
from focal_learner.lesson_table import LessonTable

SHARPNESS = 12.0
"""Likeness is a soft maximum of cosines: log(mean(exp(SHARPNESS · cosine))) / SHARPNESS."""
SLIP_LIKENESS = 0.55
SLIP_LEAD = 0.06
_SLIP_SOFTNESS = 0.02
_LEAST_TRUST = 0.02
_PROBES_AT_ONCE = 256


@dataclass(frozen=True, eq=False)
class Trials:
    """For each probe. A likeness is NaN where there is nothing to compare with."""

    lessons: Array
    own: Array
    """The likeness to the other lessons of its class."""
    other: Array
    """The likeness to the nearest other class."""
    rival: Array
    """That class."""


def likeness(features: Array, components: Array, weights: Array) -> Array:
    """Of each view to one mixture."""
    return np.log(np.exp(SHARPNESS * features @ components.T) @ weights) / SHARPNESS


def trust_in(trials: Trials, lesson_counts: Array) -> Array:
    """Near 0 for a lesson that would pass for one of another class, and fits its own less well.

    Being unlike its own class is not enough: a class may hold things of very different looks.
    """
    own, other = np.nan_to_num(trials.own, nan=2), np.nan_to_num(trials.other, nan=-1)
    fits_rival = expit((other - SLIP_LIKENESS) / _SLIP_SOFTNESS) * (lesson_counts[trials.rival] > 1)
    fits_better = expit((other - own - SLIP_LEAD) / _SLIP_SOFTNESS)
    return 1 - (1 - _LEAST_TRUST) * fits_rival * fits_better


class Agreement:
    """Sums that grow by one row and one column a lesson, whatever order the lessons come in."""

    def __init__(self) -> None:
        self._support = np.zeros((0, 0))
        """For each probe and class, the sum over its other lessons of their mean kernel."""
        self._lesson_count = 0

    def update(self, table: LessonTable, probes: Array, lessons: Array) -> Trials:
        """`probes` has a row for each of `lessons`. Both only ever grow."""
        known, classes = self._support.shape
        support = np.zeros((len(lessons), len(table.labels)))
        support[:known, :classes] = self._support
        if known and self._lesson_count < len(table):
            support[:known] += _support(table, probes[:known], lessons[:known], self._lesson_count)
        for start in range(known, len(lessons), _PROBES_AT_ONCE):
            rows = slice(start, start + _PROBES_AT_ONCE)
            support[rows] = _support(table, probes[rows], lessons[rows], 0)
        self._support, self._lesson_count = support, len(table)
        mine = np.arange(len(lessons)), table.class_of[lessons]
        counts = table.lesson_counts
        kernel = support / counts
        own = support[mine] / np.maximum(counts[mine[1]] - 1, 1)
        kernel[mine] = 0
        both = np.array([own, kernel.max(axis=1)])
        own, other = np.log(np.where(both > 0, both, np.nan)) / SHARPNESS
        return Trials(lessons, own, other, kernel.argmax(axis=1))


def _support(table: LessonTable, probes: Array, lessons: Array, first_lesson: int) -> Array:
    """What the lessons from `first_lesson` on add for each probe and class."""
    starts = table.starts[first_lesson:]
    kernel = np.exp(SHARPNESS * (probes @ table.components.array[starts[0] :].T))
    by_lesson = np.add.reduceat(kernel, starts[:-1] - starts[0], axis=1) / np.diff(starts)
    numbers = np.arange(first_lesson, len(table))
    by_lesson[lessons[:, None] == numbers] = 0
    membership = (np.ones(len(numbers)), (numbers - first_lesson, table.class_of[numbers]))
    return by_lesson @ csr_matrix(membership, shape=(len(numbers), len(table.labels)))
