"""What stands on the table. Metres, in a frame whose z points up from the floor."""

from dataclasses import dataclass

import numpy as np

from focal_core.arrays import Array, Picture, Pose
from focal_core.poses import planar_pose, transform


@dataclass(frozen=True, eq=False)
class Prism:
    """An upright solid over a convex footprint (n x 3)."""

    footprint: Array
    height_m: float

    @property
    def corners(self) -> Array:
        return np.vstack([self.footprint, self.footprint + np.array([0, 0, self.height_m])])

    @property
    def centre(self) -> Array:
        corners = self.corners
        return (corners.min(axis=0) + corners.max(axis=0)) / 2

    def moved(self, here_to_there: Pose) -> "Prism":
        return Prism(transform(here_to_there, self.footprint), self.height_m)


@dataclass(frozen=True, eq=False)
class Table:
    """The table's nearest point and the way into it.

    All of the top that was seen lies beyond the line through that point across `inward`.
    """

    edge_point: Array
    inward: Array
    edge_seen: bool

    @property
    def height_m(self) -> float:
        return float(self.edge_point[2])

    @property
    def edge_to_scene(self) -> Pose:
        """The frame on the floor below the edge point: x into the table, y along its edge."""
        yaw = np.arctan2(self.inward[1], self.inward[0])
        return planar_pose(self.edge_point[0], self.edge_point[1], yaw)


@dataclass(frozen=True, eq=False)
class TableObject:
    """An object, with its box and crop in the head camera's picture."""

    box: Array
    crop: Picture
    shape: Prism
    track: int = 0
    """The same in every look, for as long as the object stays on the table; 0 if not tracked."""


@dataclass(frozen=True, eq=False)
class Scene:
    """One look at the table. The obstacles are all that stands on it, object or not."""

    table: Table | None = None
    objects: tuple[TableObject, ...] = ()
    obstacles: tuple[Prism, ...] = ()
    picture: Picture | None = None
