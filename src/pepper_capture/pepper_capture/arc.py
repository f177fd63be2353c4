"""The widest arc around an object that the hand camera can follow from where the base stands."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse.csgraph import dijkstra

from focal_core.arrays import Array
from focal_core.poses import angles_between, inverse, transform, unit
from focal_core.scene import Prism
from pepper_capture.aiming import Aiming
from pepper_capture.clearance import Clearance, box_around

WIDE_ENOUGH_RAD = math.radians(85)
_NEIGHBOUR_RAD = math.radians(15)
_MAX_JOINT_STEP_RAD = 0.7
# Angles of SWEEP_JOINTS from which the search starts: the hand beside, above and before an object.
_SEEDS = (
    (-0.3, 0.0, 0.3, -0.7, 0.0, 0.8, 1.5),
    (-0.4, 0.0, -0.4, -0.3, 0.3, 0.7, 0.0),
    (-0.2, 0.0, 0.7, -0.3, 1.3, 1.3, -1.3),
    (-0.3, 0.0, 0.2, -0.6, 0.7, 1.3, -0.6),
)


@dataclass(frozen=True, eq=False)
class Arc:
    """A configuration for each view, and the widest angle between two of them."""

    stops: list[Array]
    span_rad: float


def _sides(count: int = 170) -> Array:
    """Unit vectors about 10° apart, from just above the table to nearly overhead."""
    rise = np.linspace(math.sin(math.radians(8)), math.sin(math.radians(80)), count)
    turn = np.arange(count) * math.pi * (3 - math.sqrt(5))
    flat = np.sqrt(1 - rise**2)
    return np.column_stack([flat * np.cos(turn), flat * np.sin(turn), rise])


_SIDES = _sides()
_NEIGHBOURS = [np.flatnonzero(row < _NEIGHBOUR_RAD) for row in angles_between(_SIDES)]


def find_arc(
    aiming: Aiming, clearance: Clearance, others: Sequence[Prism], *, views: int
) -> Arc | None:
    """`others` are the things that could hide the object, in the base's frame."""
    boxes = [(inverse(pose), size_m / 2) for pose, size_m in map(box_around, others)]

    def usable(configuration: Array) -> bool:
        camera = aiming.camera_position(configuration)
        sight = np.linspace(camera, aiming.centre, 24)
        hidden = any(
            np.all(np.abs(transform(to_box, sight)) < half_m + 0.005, axis=1).any()
            for to_box, half_m in boxes
        )
        return not hidden and clearance.is_clear(configuration)

    postures = _reachable(aiming, usable)
    for path in _widest_paths(aiming, postures):
        stops = _spread(aiming, path, views)
        if all(map(aiming.shows_whole, stops)) and clearance.is_clear_along(stops):
            return Arc(stops, float(angles_between(_sides_of(aiming, stops)).max()))
    return None


def _reachable(aiming: Aiming, usable: Callable[[Array], bool]) -> list[Array]:
    """A usable posture for each side that has one, each solved from its neighbour's."""
    solved: dict[int, Array] = {}
    tries = np.zeros(len(_SIDES), int)
    waiting: deque[tuple[int, Array]] = deque()
    for seed in map(aiming.posture, np.array(_SEEDS)):
        nearest = np.argsort(-_SIDES @ (aiming.camera_position(seed) - aiming.centre))
        waiting.extend((int(side), seed) for side in nearest[:9:3])
        while waiting:
            side, start = waiting.popleft()
            if side in solved or tries[side] >= 2:
                continue
            tries[side] += 1
            configuration = aiming.solve(_SIDES[side], start)
            if configuration is not None:
                solved[side] = configuration
                waiting.extend((int(neighbour), configuration) for neighbour in _NEIGHBOURS[side])
    return [configuration for configuration in solved.values() if usable(configuration)]


def _widest_paths(aiming: Aiming, postures: list[Array], count: int = 12) -> list[list[Array]]:
    """Chains of neighbouring postures, best first: wide, short in joint space, and low.

    A view from the side tells more than one from above.
    """
    if len(postures) < 2:
        return []
    sides = _sides_of(aiming, postures)
    apart_rad = angles_between(sides)
    stack = np.array(postures)
    joint_step = np.abs(stack[:, None] - stack).max(axis=-1)
    linked = (apart_rad < 1.3 * _NEIGHBOUR_RAD) & (joint_step < _MAX_JOINT_STEP_RAD)
    rise = (sides[:, None, 2] + sides[:, 2]) / 2
    cost = np.where(linked, apart_rad * (1 + rise**2) + 0.3 * joint_step, 0)
    lengths, previous = dijkstra(cost, directed=False, return_predecessors=True)
    merit = np.triu(np.minimum(apart_rad, WIDE_ENOUGH_RAD + 0.1) - 0.08 * lengths, 1)
    paths = []
    for flat in np.argsort(-merit, axis=None)[:count]:
        first, last = np.unravel_index(flat, merit.shape)
        if merit[first, last] > 0:
            chain = [last]
            while chain[-1] != first:
                chain.append(previous[first, chain[-1]])
            paths.append([postures[index] for index in chain])
    return paths


def _spread(aiming: Aiming, path: list[Array], views: int) -> list[Array]:
    """Postures at even angles along a path."""
    sides = _sides_of(aiming, path)
    travelled = np.append(0, np.cumsum(np.diagonal(angles_between(sides), 1)))
    at = np.linspace(0, travelled[-1], views)
    between = np.column_stack([np.interp(at, travelled, joint) for joint in np.transpose(path)])
    aimed = [aiming.solve(*pair) for pair in zip(_sides_of(aiming, between), between, strict=True)]
    return [rough if fine is None else fine for rough, fine in zip(between, aimed, strict=True)]


def _sides_of(aiming: Aiming, postures: Sequence[Array] | Array) -> Array:
    return unit(np.array([aiming.camera_position(one) for one in postures]) - aiming.centre)
