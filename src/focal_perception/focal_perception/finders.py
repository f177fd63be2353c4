"""Ways to decide what on the table is an object, behind one interface."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from focal_core.arrays import Array, Picture, Pose
from focal_core.boxes import match, overlaps
from focal_core.frames import Frame
from focal_core.poses import inverse, transform
from focal_core.scene import Prism
from focal_perception.segmentation import prism_around
from focal_perception.table_plane import TablePlane

MAX_OBJECT_M = 0.5
_STANDS_M = 0.05


@dataclass(frozen=True, eq=False)
class Tabletop:
    """What a finder works from. The plane and the segments are in the base's frame."""

    colour: Frame
    colour_to_base: Pose
    plane: TablePlane
    segments: list[Array]

    def box_around(self, points: Array) -> Array:
        # Depth loses the outermost pixel of an outline.
        in_camera = transform(inverse(self.colour_to_base), points)
        return self.colour.camera.box_around(in_camera, pad_px=self.colour.camera.width / 320)


@dataclass(frozen=True, eq=False)
class Finding:
    box: Array
    shape: Prism


class Finder(Protocol):
    def find(self, tabletop: Tabletop) -> list[Finding]: ...


class Detector(Protocol):
    def detect(self, picture: Picture) -> list[Array]:
        """Boxes, the surest first."""


class DepthFinder:
    """Anything of an object's size that stands on the table."""

    def find(self, tabletop: Tabletop) -> list[Finding]:
        findings = []
        for points in tabletop.segments:
            shape = prism_around(points, tabletop.plane)
            box = tabletop.box_around(points)
            if (
                np.ptp(shape.corners, axis=0).max() < MAX_OBJECT_M
                and points[:, 2].min() - shape.footprint[0, 2] < _STANDS_M
                and tabletop.plane.depth_inside(shape.centre) > 0.01
                and np.all(box[2:] - box[:2] > 2)
            ):
                findings.append(Finding(box, shape))
        return findings


class DetectorFinder:
    """A detector's boxes, placed on the table by the depth segment in each, or by its foot."""

    def __init__(self, detector: Detector) -> None:
        self._detector = detector

    def find(self, tabletop: Tabletop) -> list[Finding]:
        boxes = self._detector.detect(tabletop.colour.pixels)
        solids = DepthFinder().find(tabletop)
        solid_of = match(boxes, [solid.box for solid in solids], min_iou=0.3)
        shapes = [
            solids[solid_of[index]].shape if index in solid_of else _standing_in(box, tabletop)
            for index, box in enumerate(boxes)
        ]
        return [Finding(box, shape) for box, shape in zip(boxes, shapes, strict=True) if shape]


class JoinedFinder:
    """The first finder's objects, and those that only the second sees."""

    def __init__(self, first: Finder, second: Finder) -> None:
        self._first = first
        self._second = second

    def find(self, tabletop: Tabletop) -> list[Finding]:
        known = self._first.find(tabletop)
        boxes = [finding.box for finding in known]
        more = self._second.find(tabletop)
        return known + [one for one in more if not np.any(overlaps([one.box], boxes) > 0.1)]


def _standing_in(box: Array, tabletop: Tabletop) -> Prism | None:
    """A square prism that fills the box and stands on the table; None if it cannot."""
    camera, plane = tabletop.colour.camera, tabletop.plane
    origin = tabletop.colour_to_base[:3, 3]
    foot = np.array([(box[0] + box[2]) / 2, box[3]]) - 0.5
    ray = tabletop.colour_to_base[:3, :3] @ camera.rays(foot)
    descent = ray[:2] @ plane.coefficients[:2] - ray[2]
    if descent <= 0:
        return None
    depth_m = (origin[2] - plane.z_at(origin)) / descent
    front = origin + depth_m * ray
    width_m, height_m = (box[2:] - box[:2]) * depth_m / (camera.fx, camera.fy)
    if plane.depth_inside(front) < 0.01 or max(width_m, height_m) > MAX_OBJECT_M:
        return None
    square = np.array([[0, -0.5, 0], [1, -0.5, 0], [1, 0.5, 0], [0, 0.5, 0]])
    return Prism(front + width_m * square, float(height_m))
