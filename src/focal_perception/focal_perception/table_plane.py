"""Finding the table top among the points of a depth image."""

from dataclasses import dataclass

import cv2
import numpy as np

from focal_core.arrays import Array
from focal_core.poses import unit
from focal_core.scene import Table

_HEIGHTS_M = (0.35, 1.05)
_HEIGHT_ERROR_M = 0.08
_STRIDE = 3
_MAX_SLOPE = 0.2
_INLIER_M = 0.008
_MIN_SHARE = 0.03
_LEAST_SAMPLES = 20
_BORDER_PX = 4


@dataclass(frozen=True, eq=False)
class TablePlane:
    """The plane z = ax + by + c, as (a, b, c), and the convex outline (n x 2) of the top on it."""

    coefficients: Array
    outline: Array
    on_top: Array
    """The pixels of the depth image that show the bare top."""
    noise_m: float
    """The deviation of their heights."""
    table: Table

    def z_at(self, points: Array) -> Array:
        return _z_at(self.coefficients, points)

    def depth_inside(self, points: Array) -> Array:
        """How far each point lies inside the outline; negative outside it."""
        sides = unit(np.roll(self.outline, -1, axis=0) - self.outline)
        inward = sides[:, ::-1] * (-1, 1)
        flat, offsets = points.reshape(-1, points.shape[-1]), (self.outline * inward).sum(axis=1)
        depths = inward.astype(flat.dtype) @ flat[:, :2].T - offsets[:, None].astype(flat.dtype)
        return depths.min(axis=0).reshape(points.shape[:-1])


def find_table_plane(points: Array, height_m: float = 0.0) -> TablePlane | None:
    """The largest level surface near that height, or if it is 0 at any table's height.

    Points are height x width x 3, in the base's frame.
    """
    low_m, high_m = (
        (height_m - _HEIGHT_ERROR_M, height_m + _HEIGHT_ERROR_M) if height_m else _HEIGHTS_M
    )
    sparse = points[::_STRIDE, ::_STRIDE]
    candidates = sparse[(sparse[..., 2] > low_m) & (sparse[..., 2] < high_m)]
    least = max(_LEAST_SAMPLES, _MIN_SHARE * sparse[..., 0].size)
    if len(candidates) < least:
        return None
    coefficients, inlier_m = _likeliest_level_plane(candidates.astype(float)), _INLIER_M
    for _ in range(2):
        # A wall crosses the plane too, but only as a thin stripe.
        on_top = _large_patches(np.abs(points[..., 2] - _z_at(coefficients, points)) < inlier_m)
        sample = sparse[on_top[::_STRIDE, ::_STRIDE]].astype(float)
        if len(sample) < least:
            return None
        coefficients = _fit(sample)
        noise_m = 1.48 * float(np.median(np.abs(sample[:, 2] - _z_at(coefficients, sample))))
        inlier_m = max(_INLIER_M, 3 * noise_m)
    rim = on_top > cv2.erode(on_top.astype(np.uint8), None, borderValue=0)
    hull = cv2.convexHull(np.ascontiguousarray(points[rim][:, :2], np.float32))
    outline = cv2.approxPolyDP(hull, 0.001, True)[:, 0].astype(float)
    if len(outline) < 3:
        return None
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
    return TablePlane(coefficients, outline, on_top, noise_m, table)


def _z_at(coefficients: Array, points: Array) -> Array:
    a, b, c = coefficients.tolist()
    return a * points[..., 0] + b * points[..., 1] + c


def _fit(points: Array) -> Array:
    design = np.column_stack([points[:, :2], np.ones(len(points))])
    return np.linalg.lstsq(design, points[:, 2], rcond=None)[0]


def _likeliest_level_plane(points: Array) -> Array:
    """RANSAC over planes through three points, and level ones through one."""
    random = np.random.default_rng(0)
    sample = points[random.integers(len(points), size=1000)]
    triples = sample[random.integers(len(sample), size=(120, 3))]
    design = np.concatenate([triples[..., :2], np.ones((120, 3, 1))], axis=-1)
    tilted = (np.linalg.pinv(design) @ triples[..., 2:])[..., 0]
    level = sample[:50] * (0, 0, 1)
    planes = np.vstack([level, tilted[np.hypot(tilted[:, 0], tilted[:, 1]) < _MAX_SLOPE]])
    residuals = sample[:, 2:] - sample[:, :2] @ planes[:, :2].T - planes[:, 2]
    return planes[(np.abs(residuals) < _INLIER_M).sum(axis=0).argmax()]


def _large_patches(mask: Array) -> Array:
    """Objects can cut the top into several."""
    thick = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(thick)
    if count < 2:
        return np.zeros_like(mask)
    areas = stats[1:, cv2.CC_STAT_AREA]
    return np.append(False, areas > 0.15 * areas.max())[labels]


def _nearest_to_origin(polygon: Array) -> Array:
    sides = np.roll(polygon, -1, axis=0) - polygon
    share = np.clip(-(polygon * sides).sum(axis=1) / (sides**2).sum(axis=1), 0, 1)
    nearest = polygon + share[:, None] * sides
    return nearest[np.linalg.norm(nearest, axis=1).argmin()]
