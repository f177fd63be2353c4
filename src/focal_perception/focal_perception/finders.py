"""Ways to decide what on the table is an object, behind one interface."""

import math
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from focal_core.arrays import Array, Picture
from focal_core.boxes import covered, match
from focal_core.scene import Prism
from focal_perception.segmentation import least_rise_m
from focal_perception.tabletop import Tabletop

MAX_OBJECT_M = 0.5
_FURTHEST_M = 2.0
_RESTS_M = 0.03
_BANDS = 24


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
    """Anything of an object's size that stands on the table, or on something that does."""

    def find(self, tabletop: Tabletop) -> list[Finding]:
        findings = []
        for segment, shape in zip(tabletop.segments, tabletop.obstacles, strict=True):
            if not segment.is_object or np.ptp(shape.corners, axis=0).max() > MAX_OBJECT_M:
                continue
            assert tabletop.plane is not None
            points = segment.points
            rise_m = points[:, 2] - tabletop.plane.z_at(points)
            # The lowest few millimetres of an object are lost in the noise of the top.
            feet = rise_m < least_rise_m(tabletop.plane) + 0.005
            grounded = points[feet] - rise_m[feet, None] * (0, 0, 1)
            box = tabletop.box_around(np.vstack([points, grounded]))
            if np.all(box[2:] - box[:2] > 2):
                lift_m = float(rise_m.min()) if _rests_on_another(points, shape, tabletop) else 0.0
                raised = Prism(shape.footprint + np.array([0, 0, lift_m]), shape.height_m - lift_m)
                findings.append(Finding(box, raised))
        return findings


class DetectorFinder:
    """A detector's boxes, placed on the table by the depth segment in each, or by its foot.

    With `table_only` it sees only those rows of the picture in which an object could be.
    """

    def __init__(self, detector: Detector, *, table_only: bool = False) -> None:
        self._detector = detector
        self._table_only = table_only

    def find(self, tabletop: Tabletop) -> list[Finding]:
        pixels = tabletop.colour.pixels
        top, bottom = _rows_over(tabletop) if self._table_only else (0, len(pixels))
        boxes = [box + np.array([0, top] * 2) for box in self._detector.detect(pixels[top:bottom])]
        solids = DepthFinder().find(tabletop)
        solid_of = match(boxes, [solid.box for solid in solids], min_iou=0.3)
        shapes = [
            solids[solid_of[index]].shape if index in solid_of else _standing_in(box, tabletop)
            for index, box in enumerate(boxes)
        ]
        return [Finding(box, shape) for box, shape in zip(boxes, shapes, strict=True) if shape]


class JoinedFinder:
    """The first finder's objects, and those that only the second sees.

    A box that lies in known ones is a part, and one that holds a known one is a group.
    """

    def __init__(self, first: Finder, second: Finder) -> None:
        self._first = first
        self._second = second

    def find(self, tabletop: Tabletop) -> list[Finding]:
        known = self._first.find(tabletop)
        for more in self._second.find(tabletop):
            boxes = [finding.box for finding in known]
            if covered([more.box], boxes).sum() < 0.5 and np.all(covered(boxes, [more.box]) < 0.7):
                known.append(more)
        return known


def _rows_over(tabletop: Tabletop) -> tuple[int, int]:
    """From above the tallest object to below the near edge, in steps, so that few sizes occur."""
    plane, camera = tabletop.plane, tabletop.colour.camera
    if plane is None or camera.height > camera.width:
        return 0, camera.height
    top = np.column_stack([plane.outline, plane.z_at(plane.outline)])
    rows = tabletop.pixels_of(np.vstack([top, top + np.array([0, 0, MAX_OBJECT_M])]))[:, 1]
    step = camera.height / _BANDS
    first = np.clip(rows.min() // step, 0, _BANDS - 1)
    last = np.clip(rows.max() // step + 2, first + 1, _BANDS)
    return int(first * step), math.ceil(last * step)


def _rests_on_another(points: Array, shape: Prism, tabletop: Tabletop) -> bool:
    bottom_m = points[:, 2].min()
    return bottom_m - shape.footprint[0, 2] > _RESTS_M and any(
        abs(other.corners[:, 2].max() - bottom_m) < _RESTS_M
        and np.all(other.footprint.min(axis=0)[:2] < shape.centre[:2])
        and np.all(other.footprint.max(axis=0)[:2] > shape.centre[:2])
        for other in tabletop.obstacles
        if other is not shape
    )


def _standing_in(box: Array, tabletop: Tabletop) -> Prism | None:
    """A square prism that fills the box and stands on the table; None if it cannot."""
    camera, plane = tabletop.colour.camera, tabletop.plane
    origin = tabletop.colour_to_base[:3, 3]
    foot = np.array([(box[0] + box[2]) / 2, box[3]]) - 0.5
    ray = tabletop.colour_to_base[:3, :3] @ camera.rays(foot)
    top = plane.coefficients if plane else np.array([0, 0, tabletop.height_m])
    descent = ray[:2] @ top[:2] - ray[2]
    if descent <= 0:
        return None
    depth_m = (origin[2] - origin[:2] @ top[:2] - top[2]) / descent
    front = origin + depth_m * ray
    width_m, height_m = (box[2:] - box[:2]) * depth_m / (camera.fx, camera.fy)
    on_table = plane.depth_inside(front) > 0.01 if plane else 0 < depth_m < _FURTHEST_M
    if not on_table or max(width_m, height_m) > MAX_OBJECT_M or _shows_no_object(box, tabletop):
        return None
    square = np.array([[0, -0.5, 0], [1, -0.5, 0], [1, 0.5, 0], [0, 0.5, 0]])
    return Prism(front + width_m * square, float(height_m))


def _shows_no_object(box: Array, tabletop: Tabletop) -> bool:
    """Whether depth has taken what fills the box for a person's arm or the like."""
    strays = [segment.points for segment in tabletop.segments if not segment.is_object]
    if not strays:
        return False
    pixels = tabletop.pixels_of(np.vstack(strays))
    within = pixels[np.all((pixels > box[:2]) & (pixels < box[2:]), axis=1)]
    cells = ((within - box[:2]) / (box[2:] - box[:2]) * 4).astype(int)
    return len(np.unique(cells, axis=0)) > 10
