"""Random tables, whose top is z = 0: objects apart, touching, stacked and leaning, and arms."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from scipy.spatial.transform import Rotation

from focal_core.arrays import Array
from focal_sim.grouping_training.solids import Piece, Solid

ARM = -3
_CELL_M = 0.005
_CELLS = 480
_PROBES = 2500
_TIPPED = (("x", 90), ("y", 90), ("x", 180))
Random = np.random.Generator


class Arrangement:
    """Objects come to rest on a map of heights. `solids` are by class, with the built-in ones."""

    def __init__(self, solids: Mapping[str, Sequence[Solid]], random: Random) -> None:
        self._solids = solids
        self._random = random
        self._heights_m = np.zeros((_CELLS, _CELLS))
        self._yaws: list[float] = []
        self.pieces: list[Piece] = []

    def add(self, spread_m: Array, *, crowding: float, boxes: float) -> None:
        """With the chance `crowding` the object touches another, and with `boxes` it is a box."""
        random = self._random
        solid, linear, is_box = self._draw(boxes)
        beside = int(random.integers(len(self.pieces))) if self.pieces else None
        way = "free"
        if beside is not None and random.random() < crowding:
            way = random.choice(["touch", "stack", "lean"], p=[0.55, 0.37, 0.08])
        yaw = random.uniform(0, math.tau)
        if beside is not None and is_box and random.random() < 0.4:
            yaw = self._yaws[beside] + random.integers(4) * math.pi / 2 + random.normal(0, 0.08)
        lean = random.uniform(0.2, 1.0) * (way == "lean")
        linear = Rotation.from_euler("xz", [lean, yaw]).as_matrix() @ linear
        probes = solid.points[:_PROBES] @ linear.T
        origin = -np.append(probes[:, :2].mean(axis=0), probes[:, 2].min())
        place = self._place(probes + origin, way, beside, spread_m)
        if place is not None:
            self._settle(solid, linear, origin + place, yaw)

    def add_puzzle(self, spread_m: Array) -> None:
        """What depth shows in two parts: an open pot, or a long thing behind a narrow one."""
        random, place = self._random, self._random.uniform(-spread_m, spread_m)
        if random.random() < 0.45:
            width_m = random.uniform(0.07, 0.24)
            size_m = (width_m, width_m, random.uniform(0.05, 0.13))
            self._put(random.choice(["bowl", "cup", "cup", "mug"]), size_m, (0, 0, 0), place)
            return
        kind, length_m = random.choice(["box", "box", "can"]), random.uniform(0.14, 0.3)
        girth_m = random.uniform(0.04, 0.08 if kind == "can" else 0.16, 1 + (kind == "box"))
        turn = (math.pi / 2, 0, random.normal(0, 0.35))
        self._put(kind, (girth_m[0], girth_m[-1], length_m), turn, place)
        width_m = random.uniform(0.035, 0.45 * length_m)
        kind = random.choice(["box", "box", "can", "bottle"])
        size_m = (random.uniform(1, 1 + 2 * (kind == "box")) * width_m, width_m, length_m + 0.05)
        before = (-girth_m[0] / 2 - size_m[0] / 2 - random.uniform(0.01, 0.1), 0)
        self._put(kind, size_m, (0, 0, random.normal(0, 0.2)), place + before)

    def add_arm(self, table_m: Array) -> None:
        """A hand on or over the table, with its forearm and upper arm leading off it."""
        random = self._random
        axis, sign = int(random.integers(2)), random.choice([-1, 1])
        outward = np.eye(3)[axis] * sign + np.append(random.normal(0, 0.3, 2), 0)
        joint = np.append(random.uniform(-0.6, 0.6, 2) * table_m, random.choice([0.025, 0.1]))
        joint[axis] = sign * (table_m[axis] - random.uniform(0.1, 0.4))
        limbs = (("ball", 0.17, (0.09, 0.04), 0), ("can", 0.28, (0.07, 0.06), 0.35))
        for kind, length_m, girth_m, slope in (*limbs, ("can", 0.4, (0.1, 0.1), 0.9)):
            along = outward + np.array([0, 0, random.uniform(0, slope)])
            along /= np.linalg.norm(along)
            across = np.cross((0, 0, 1), along) / math.hypot(*along[:2])
            solid = self._pick(kind)
            stretch = np.array([*girth_m, length_m]) / np.ptp(solid.points[:_PROBES], axis=0)
            linear = np.column_stack([across, np.cross(along, across), along]) * stretch
            tint = np.outer(random.uniform(0.1, 0.4, 3), np.ones(3))
            self.pieces.append(Piece(solid, linear, joint, tint, ARM))
            joint = joint + 0.85 * length_m * along

    def _put(self, kind: str, size_m: Sequence[float], turn: Sequence[float], place: Array) -> None:
        """Set an object of that size down on the table, if the place is free."""
        solid = self._pick(kind if kind in self._solids else "mug")
        stretch = np.divide(size_m, np.ptp(solid.points[:_PROBES], axis=0))
        linear = Rotation.from_euler("xyz", turn).as_matrix() * stretch
        probes = solid.points[:_PROBES] @ linear.T
        shift = np.append(place - probes[:, :2].mean(axis=0), -probes[:, 2].min())
        if not self._heights_m[_cells(probes + shift)].any():
            self._settle(solid, linear, shift, turn[2])

    def _settle(self, solid: Solid, linear: Array, shift: Array, yaw: float) -> None:
        random = self._random
        tint = np.eye(3)[random.permutation(3)] * random.uniform(0.6, 1.15, 3)
        if random.random() < 0.15:  # plain crockery
            tint = np.tile(random.uniform(0.25, 0.35), (3, 3))
        self.pieces.append(Piece(solid, linear, shift, tint, len(self.pieces) + 1))
        self._yaws.append(yaw)
        probes = self.pieces[-1].points(4 * _PROBES)
        np.maximum.at(self._heights_m, _cells(probes), probes[:, 2])

    def _draw(self, boxes: float) -> tuple[Solid, Array, bool]:
        random = self._random
        is_box = random.random() < boxes
        kinds = ["box", "food_box"] if is_box else list(self._solids)
        if not is_box and random.random() < 0.45:
            kinds = ["bowl", "can", "can", "cup", "mug"]
        kind = random.choice([kind for kind in kinds if kind in self._solids])
        solid = self._pick(kind)
        size_m = np.ptp(solid.points[:_PROBES], axis=0)
        stretch = random.uniform(0.8, 1.2) * random.uniform(0.9, 1.1, 3)
        if kind == "box":
            stretch = random.uniform((0.05, 0.025, 0.06), (0.22, 0.1, 0.3)) / size_m
        elif kind in ("bowl", "can", "cup") and random.random() < 0.7:
            width_m = math.exp(random.uniform(math.log(0.05), math.log(0.22)))
            height_m = random.uniform(0.04, 0.25 if width_m < 0.11 else 0.12)
            stretch = np.array([width_m, width_m, height_m]) / size_m
        linear = np.diag(stretch)
        if random.random() < (0.6 if is_box else 0.3 if kind in ("bowl", "can", "cup") else 0):
            turn = _TIPPED[random.integers(len(_TIPPED))]
            linear = Rotation.from_euler(*turn, degrees=True).as_matrix() @ linear
        return solid, linear, is_box

    def _pick(self, kind: str) -> Solid:
        return self._solids[kind][int(self._random.integers(len(self._solids[kind])))]

    def _place(self, probes: Array, way: str, beside: int | None, spread_m: Array) -> Array | None:
        random = self._random

        def resting_m(place: Array) -> float:
            return float((self._heights_m[_cells(probes[:, :2] + place)] - probes[:, 2]).max())

        for _ in range(12):
            place = random.uniform(-spread_m, spread_m)
            if way != "free" and beside is not None:
                place = self.pieces[beside].points(200)[:, :2].mean(axis=0)
                place = place + random.normal(0, 0.025 if way != "lean" else 0.08, 2)
            if way == "touch":
                step = Rotation.from_euler("z", random.uniform(0, math.tau)).apply([0.006, 0, 0])
                while resting_m(place) > 0 and np.all(np.abs(place) < spread_m + 0.1):
                    place = place + step[:2]
            height_m = max(0, resting_m(place))
            on_table = np.all(np.abs(place) < spread_m + 0.06)
            underside = probes[probes[:, 2] < 0.01]
            held = self._heights_m[_cells(underside[:, :2] + place)] > height_m - 0.012
            is_steady = way != "stack" or held.mean() > 0.3
            if on_table and is_steady and height_m < {"stack": 0.25, "lean": 0.02}.get(way, 1e-6):
                return np.append(place, height_m)
        return None


def _cells(points: Array) -> tuple[Array, ...]:
    return tuple((points[:, :2] / _CELL_M + _CELLS / 2).astype(int).clip(0, _CELLS - 1).T)
