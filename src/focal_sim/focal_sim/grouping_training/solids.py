"""Objects as dense samples of their surfaces, which are quick to stretch, stack and draw."""

from dataclasses import dataclass

import numpy as np
import trimesh

from focal_core.arrays import Array
from focal_core.poses import unit
from focal_sim.catalogue import SimObject

_SAMPLE_M2 = 0.5e-6
_MOST_SAMPLES = 250_000


@dataclass(frozen=True, eq=False)
class Solid:
    """The samples are in random order, so the first so many are an even sample too."""

    points: Array
    normals: Array
    colours: Array
    area_m2: float

    @classmethod
    def of(cls, thing: SimObject) -> "Solid":
        mesh = thing.mesh
        count = min(round(mesh.area / _SAMPLE_M2), _MOST_SAMPLES)
        points, faces, colours = trimesh.sample.sample_surface(
            mesh, count, sample_color=True, seed=0
        )
        if colours is None:
            colours = np.tile(mesh.visual.material.main_color, (count, 1))
        normals = mesh.face_normals[faces].astype(np.float32)
        return cls(points.astype(np.float32), normals, colours[:, :3], mesh.area)


@dataclass(frozen=True, eq=False)
class Piece:
    """A solid in a scene. Those with an `owner` under 1 are no objects."""

    solid: Solid
    linear: Array
    shift: Array
    tint: Array
    owner: int

    def points(self, count: int) -> Array:
        return self.solid.points[:count] @ self.linear.T.astype("f4") + self.shift.astype("f4")

    def normals(self, count: int) -> Array:
        return unit(self.solid.normals[:count] @ np.linalg.inv(self.linear).astype("f4"))

    @property
    def area_m2(self) -> float:
        stretches = np.sort(np.linalg.svd(self.linear, compute_uv=False))
        return float(self.solid.area_m2 * stretches[1] * stretches[2])
