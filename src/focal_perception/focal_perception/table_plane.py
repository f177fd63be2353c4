"""Finding the table top among the points of a depth image."""

from dataclasses import dataclass

import cv2
import numpy as np

from focal_core.arrays import Array
from focal_core.poses import unit
from focal_core.scene import Table

_HEIGHTS_M = (0.35, 1.05)
_MAX_SLOPE = 0.2
_INLIER_M = 0.008
_MIN_SHARE = 0.03
_BORDER_PX = 4


@dataclass(frozen=True, eq=False)
class TablePlane:
    """The plane z = ax + by + c, as (a, b, c), and the convex outline (n x 2) of the top on it."""

    coefficients: Array
    outline: Array
    on_top: Array
    """The pixels of the depth image that show the bare top."""
    table: Table

    def z_at(self, points: Array) -> Array:
        return _z_at(self.coefficients, points)

    def depth_inside(self, points: Array) -> Array:
        """How far each point lies inside the outline; negative outside it."""
        sides = unit(np.roll(self.outline, -1, axis=0) - self.outline)
        inward = sides[:, ::-1] * (-1, 1)
        return (points[..., :2] @ inward.T - (self.outline * inward).sum(axis=1)).min(axis=-1)


def find_table_plane(points: Array) -> TablePlane | None:
    """The largest level surface at a table's height. Points are height x width x 3, in the base."""
    with np.errstate(invalid="ignore"):
        candidates = points[(points[..., 2] > _HEIGHTS_M[0]) & (points[..., 2] < _HEIGHTS_M[1])]
    least = _MIN_SHARE * points[..., 0].size
    if len(candidates) < least:
        return None
    coefficients = _likeliest_level_plane(candidates)
    for _ in range(3):
        near = np.abs(points[..., 2] - _z_at(coefficients, points)) < _INLIER_M
        # A wall crosses the plane too, but only as a thin stripe.
        on_top = _largest_patch(near)
        if on_top.sum() < least:
            return None
        coefficients = _fit(points[on_top][::3])
    flat = points[on_top][:, :2]
    outline = cv2.convexHull(flat.astype(np.float32))[:, 0].astype(float)
    nearest = _nearest_to_origin(outline)
    # Where the picture cuts the top off, its true edge may be nearer than what was seen.
    border = np.ones_like(on_top)
    border[_BORDER_PX:-_BORDER_PX, _BORDER_PX:-_BORDER_PX] = False
    beyond_edge = (points[on_top & border][:, :2] - nearest) @ unit(nearest)
    along_edge = np.linalg.norm(points[on_top & border][:, :2] - nearest, axis=1)
    edge_seen = not np.any((beyond_edge < 0.05) & (along_edge < 0.15))
    table = Table(
        np.append(nearest, _z_at(coefficients, nearest)), np.append(unit(nearest), 0), edge_seen
    )
    return TablePlane(coefficients, outline, on_top, table)


def _z_at(coefficients: Array, points: Array) -> Array:
    return points[..., :2] @ coefficients[:2] + coefficients[2]


def _fit(points: Array) -> Array:
    design = np.column_stack([points[:, :2], np.ones(len(points))])
    return np.linalg.lstsq(design, points[:, 2], rcond=None)[0]


def _likeliest_level_plane(points: Array) -> Array:
    """RANSAC over planes through three points, and level ones through one."""
    random = np.random.default_rng(0)
    sample = points[random.integers(len(points), size=2000)]
    triples = sample[random.integers(len(sample), size=(300, 3))]
    design = np.concatenate([triples[..., :2], np.ones((300, 3, 1))], axis=-1)
    tilted = (np.linalg.pinv(design) @ triples[..., 2:])[..., 0]
    level = sample[:50] * (0, 0, 1)
    planes = np.vstack([level, tilted[np.hypot(tilted[:, 0], tilted[:, 1]) < _MAX_SLOPE]])
    residuals = sample[:, 2:] - sample[:, :2] @ planes[:, :2].T - planes[:, 2]
    return planes[(np.abs(residuals) < _INLIER_M).sum(axis=0).argmax()]


def _largest_patch(mask: Array) -> Array:
    thick = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(thick)
    if count < 2:
        return np.zeros_like(mask)
    return labels == 1 + stats[1:, cv2.CC_STAT_AREA].argmax()


def _nearest_to_origin(polygon: Array) -> Array:
    sides = np.roll(polygon, -1, axis=0) - polygon
    share = np.clip(-(polygon * sides).sum(axis=1) / (sides**2).sum(axis=1), 0, 1)
    nearest = polygon + share[:, None] * sides
    return nearest[np.linalg.norm(nearest, axis=1).argmin()]
