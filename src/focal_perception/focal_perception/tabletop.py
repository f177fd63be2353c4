"""One look at a table, as far as it can be worked out before deciding what is an object."""

from collections.abc import Sequence
from dataclasses import dataclass

from focal_core.arrays import Array, Pose
from focal_core.frames import Frame
from focal_core.poses import inverse, transform
from focal_core.scene import Prism
from focal_perception.cloud import Cloud
from focal_perception.segmentation import Segment, prism_around, segments
from focal_perception.table_plane import TablePlane, find_table_plane


@dataclass(frozen=True, eq=False)
class Tabletop:
    """In the base's frame. Without depth there is no plane, but only the height that was given."""

    colour: Frame
    colour_to_base: Pose
    height_m: float
    plane: TablePlane | None = None
    segments: Sequence[Segment] = ()
    obstacles: Sequence[Prism] = ()
    """One around each segment."""

    @classmethod
    def of(
        cls, colour: Frame, colour_to_base: Pose, cloud: Cloud, height_m: float
    ) -> "Tabletop | None":
        """None if there is no table. A height of 0 stands for any."""
        plane = find_table_plane(cloud.points, height_m)
        if plane is None:
            return None
        things = segments(cloud, plane, colour, colour_to_base)
        prisms = [prism_around(thing.points, plane) for thing in things]
        return cls(colour, colour_to_base, plane.table.height_m, plane, things, prisms)

    def pixels_of(self, points: Array) -> Array:
        return self.colour.camera.project(transform(inverse(self.colour_to_base), points))

    def box_around(self, points: Array) -> Array:
        # A point is the centre of a depth pixel, which is 1/320 of the picture wide.
        in_camera = transform(inverse(self.colour_to_base), points)
        return self.colour.camera.box_around(in_camera, pad_px=self.colour.camera.width / 640)
