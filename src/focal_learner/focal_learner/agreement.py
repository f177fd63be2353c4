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
    """Sums that grow by one row and one column a lesson, whatever order the lessons come in.

    The probes are each lesson's mean or, with `glances`, the glance of each that has one.
    """

    def __init__(self, table: LessonTable, *, glances: bool = False) -> None:
        self._table = table
        self._glances = glances
        self._support = np.zeros((0, 0))
        """For each probe and class, the sum over its other lessons of their mean kernel."""
        self._lesson_count = 0

    def trials(self) -> Trials:
        support, lessons, table = self._updated(), self._probes()[1], self._table
        mine = np.arange(len(lessons)), table.class_of[lessons]
        counts = table.lesson_counts
        kernel = support / counts
        own = support[mine] / np.maximum(counts[mine[1]] - 1, 1)
        kernel[mine] = 0
        both = np.array([own, kernel.max(axis=1)])
        own, other = np.log(np.where(both > 0, both, np.nan)) / SHARPNESS
        return Trials(lessons, own, other, kernel.argmax(axis=1))

    def inherit(self, earlier: "Agreement", places: Array) -> None:
        """After a correction, keep the sums of every class that still has the same lessons.

        `places` has the number in the earlier table of each lesson of this one.
        """
        if not earlier._lesson_count:
            return
        table, (probes, lessons) = self._table, self._probes()
        was, is_now = earlier._table.class_of[places], table.class_of
        columns = np.zeros(len(table.labels), int)
        columns[is_now] = was
        is_mixed = np.bincount(is_now, was != columns[is_now]) > 0
        changed = is_mixed | (table.lesson_counts != earlier._table.lesson_counts[columns])
        rows = np.searchsorted(earlier._probes()[1], places[lessons])
        support = earlier._updated()[rows][:, columns] * ~changed
        self._support = support + _support(table, probes, lessons, np.flatnonzero(changed[is_now]))
        self._lesson_count = len(table)

    def _probes(self) -> tuple[Array, Array]:
        """And the lesson of each."""
        table = self._table
        if self._glances:
            return table.glances.array, table.glance_lessons
        return table.means.array, np.arange(len(table))

    def _updated(self) -> Array:
        table, (probes, lessons) = self._table, self._probes()
        (known, classes), numbers = self._support.shape, np.arange(len(table))
        support = np.zeros((len(lessons), len(table.labels)))
        support[:known] = _support(
            table, probes[:known], lessons[:known], numbers[self._lesson_count :]
        )
        support[:known, :classes] += self._support
        support[known:] = _support(table, probes[known:], lessons[known:], numbers)
        self._support, self._lesson_count = support, len(table)
        return support


def _support(table: LessonTable, probes: Array, lessons: Array, sources: Array) -> Array:
    """What the lessons numbered in `sources` add for each probe and class."""
    support = np.zeros((len(probes), len(table.labels)))
    if not len(probes) or not len(sources):
        return support
    components, sizes = table.components_of(sources)
    membership = csr_matrix(
        (1 / sizes, (np.arange(len(sources)), table.class_of[sources])),
        shape=(len(sources), len(table.labels)),
    )
    for start in range(0, len(probes), _PROBES_AT_ONCE):
        rows = slice(start, start + _PROBES_AT_ONCE)
        kernel = (SHARPNESS * probes[rows]) @ components.T
        by_lesson = np.add.reduceat(np.exp(kernel, out=kernel), np.cumsum(sizes) - sizes, axis=1)
        by_lesson[lessons[rows, None] == sources] = 0
        support[rows] = by_lesson @ membership
    return support
