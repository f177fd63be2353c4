"""Seeded tables: which objects stand where."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from focal_core.arrays import Array, Pose
from focal_core.errors import InputError
from focal_core.poses import planar_pose, transform
from focal_sim.catalogue import SimObject
from focal_sim.room import TABLE_HEIGHT_M, TABLE_NEAR_M

OBJECTS_ON_TABLE = 5
_ROW_M = 1.04
"""As much of the table's width as the head camera sees."""
_MIN_GAP_M = 0.06
_FROM_EDGE_M = (0.03, 0.10)


@dataclass(frozen=True, eq=False)
class Placed:
    thing: SimObject
    object_to_world: Pose

    @property
    def vertices(self) -> Array:
        return transform(self.object_to_world, self.thing.vertices)


def tables(objects: Sequence[SimObject], random: np.random.Generator) -> Iterator[list[Placed]]:
    """Endless tables of objects in a row near the edge, turned any way.

    They are dealt as from a shuffled deck, so that all turn up about equally often.
    """
    count = min(OBJECTS_ON_TABLE, len(objects))
    shown = np.zeros(len(objects))
    while True:
        for attempt in range(1, 20):
            dealt = np.argsort(shown + attempt * random.random(len(objects)))[:count]
            if row := _row([objects[i] for i in random.permutation(dealt)], random):
                shown[dealt] += 1
                yield row
                break
        else:
            raise InputError(f"{count} of these objects do not fit in a row of {_ROW_M} m")


def _row(objects: list[SimObject], random: np.random.Generator) -> list[Placed] | None:
    for _ in range(200):
        turns = [planar_pose(0, 0, random.uniform(-math.pi, math.pi)) for _ in objects]
        shapes = [transform(turn, one.vertices) for turn, one in zip(turns, objects, strict=True)]
        spare_m = _ROW_M - sum(np.ptp(shape[:, 1]) + _MIN_GAP_M for shape in shapes) + _MIN_GAP_M
        if spare_m >= 0:
            break
    else:
        return None
    extras_m = spare_m * random.dirichlet(np.ones(len(objects) + 1))
    y = (extras_m[0] + extras_m[-1] - _ROW_M) / 2
    row = []
    for thing, pose, shape, extra_m in zip(objects, turns, shapes, extras_m[1:], strict=True):
        x = TABLE_NEAR_M + random.uniform(*_FROM_EDGE_M)
        pose[:3, 3] = np.array([x, y, TABLE_HEIGHT_M]) - shape.min(axis=0)
        row.append(Placed(thing, pose))
        y += np.ptp(shape[:, 1]) + _MIN_GAP_M + extra_m
    return row
