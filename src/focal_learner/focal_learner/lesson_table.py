"""The default profile's lessons as arrays that grow cheaply."""

from collections.abc import Sequence

import numpy as np

from focal_core.arrays import Array
from focal_core.poses import unit
from focal_learner.lesson import Lesson


class Rows:
    """An array that grows at its end without being copied each time."""

    def __init__(self) -> None:
        self._buffer: Array = np.empty(0)
        self._count = 0

    @property
    def array(self) -> Array:
        return self._buffer[: self._count]

    def extend(self, rows: Array) -> None:
        count = self._count + len(rows)
        if count >= len(self._buffer):
            kept = self.array
            self._buffer = np.empty((2 * count, *rows.shape[1:]), rows.dtype)
            if self._count:
                self._buffer[: self._count] = kept
        self._buffer[self._count : count] = rows
        self._count = count


class LessonTable:
    """Classes are numbered as in `labels`, and lessons in the order that they came."""

    def __init__(self) -> None:
        self.labels: list[str] = []
        self.size_bytes = 0
        self.class_of: Array = np.empty(0, int)
        """For each lesson."""
        self.starts: Array = np.zeros(1, int)
        """Lesson i has the rows of `components` from starts[i] up to starts[i + 1]."""
        self.components = Rows()
        """Of unit length."""
        self.means = Rows()
        """For each lesson, of its components."""
        self.glances = Rows()
        self.glance_lessons: Array = np.empty(0, int)
        self.moment: Array = np.zeros(1, np.float32)
        """The sum over lessons of the mean outer product of their components."""

    def __len__(self) -> int:
        return len(self.class_of)

    @property
    def lesson_counts(self) -> Array:
        return np.bincount(self.class_of)

    def extend(self, lessons: Sequence[Lesson]) -> None:
        self.labels = list(dict.fromkeys([*self.labels, *(one.label for one in lessons)]))
        number_of = {label: number for number, label in enumerate(self.labels)}
        parts = [one.statistics["means"].astype(np.float32) for one in lessons]
        sizes = [len(part) for part in parts]
        components = np.vstack(parts)
        is_glance = np.concatenate([one.statistics["glance"] for one in lessons])
        owners = np.repeat(len(self) + np.arange(len(lessons)), sizes)
        weighted = np.vstack([part / len(part) ** 0.5 for part in parts])
        added = weighted.T @ weighted
        self.moment = np.add(added, self.moment, out=added)
        self.components.extend(unit(components))
        self.means.extend(np.array([part.mean(axis=0) for part in parts]))
        self.glances.extend(components[is_glance])
        self.glance_lessons = np.append(self.glance_lessons, owners[is_glance])
        self.class_of = np.append(self.class_of, [number_of[one.label] for one in lessons])
        self.starts = np.append(self.starts, self.starts[-1] + np.cumsum(sizes))
        self.size_bytes += sum(array.nbytes for x in lessons for array in x.statistics.values())

    def components_of(self, lessons: Array) -> tuple[Array, Array]:
        """Of the lessons with these rising numbers, and how many each has."""
        if len(lessons) == len(self):
            return self.components.array, np.diff(self.starts)
        first, sizes = self.starts[lessons], np.diff(self.starts)[lessons]
        rows = np.repeat(first - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())
        return self.components.array[rows], sizes

    def mixture(self, class_number: int, trust: Array) -> tuple[Array, Array]:
        """A class's components, and weights that sum to one: each lesson's trust, shared evenly."""
        lessons = np.flatnonzero(self.class_of == class_number)
        components, sizes = self.components_of(lessons)
        weights = np.repeat(trust[lessons] / sizes, sizes)
        return components, (weights / weights.sum()).astype(np.float32)
