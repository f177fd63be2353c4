"""The pose of a camera that no robot reports, from the table in its depth image."""

import numpy as np

from focal_core.arrays import Array, Pose
from focal_core.frames import Frame
from focal_core.poses import unit

TABLE_HEIGHT_M = 0.7
"""Where the table is put. Any height would do."""
_SAMPLES = 2500
_TRIES = 120
_PLANES = 4
_INLIER_M = 0.008
_MIN_SHARE = 0.03
_UPWARD = 0.2
"""A wall's normal points down the picture, or straight at the camera; a table's points up it."""
_FLOOR_BELOW_M = 0.3
_TABLE_M = 0.42
"""A top is at least this long, which tells it from a box."""


def level_pose(depth: Frame) -> Pose | None:
    """The camera above the origin, looking along x, with the table level at TABLE_HEIGHT_M."""
    random = np.random.default_rng(0)
    rows, columns = np.nonzero(np.isfinite(depth.pixels))
    if len(rows) < _MIN_SHARE * depth.pixels.size:
        return None
    drawn = random.integers(len(rows), size=_SAMPLES)
    rows, columns = rows[drawn], columns[drawn]
    points = depth.camera.rays_of_pixels()[rows, columns] * depth.pixels[rows, columns, None]
    planes = _planes(points.astype(float), random)
    planes = [plane for plane in planes if -plane[0][1] > _UPWARD] or planes

    def is_floor(normal: Array, distance_m: float) -> bool:
        return any(
            other @ normal > 0.98
            and distance_m - other_m > _FLOOR_BELOW_M
            and np.ptp(np.percentile(inliers, (3, 97), axis=0), axis=0).max() > _TABLE_M
            for other, other_m, inliers in planes
        )

    tops = [plane for plane in planes if not is_floor(*plane[:2])]
    if not tops:
        return None
    up, distance_m, _ = max(tops, key=lambda plane: len(plane[2]))
    left = unit(np.cross(up, np.cross((-1, 0, 0), up)))
    pose = np.eye(4)
    pose[:3, :3] = [np.cross(left, up), left, up]
    pose[2, 3] = TABLE_HEIGHT_M + distance_m
    return pose


def _planes(points: Array, random: np.random.Generator) -> list[tuple[Array, float, Array]]:
    """The largest planes by RANSAC: the normal towards the camera, the distance, the inliers."""
    planes: list[tuple[Array, float, Array]] = []
    while len(planes) < _PLANES and len(points) > _MIN_SHARE * _SAMPLES:
        first, second, third = points[random.integers(len(points), size=(3, _TRIES))]
        normals = unit(np.cross(second - first, third - first))
        tolerance_m = _INLIER_M * np.maximum(1, points[:, 2] ** 2)
        near = np.abs(points @ normals.T - (normals * first).sum(axis=1)) < tolerance_m[:, None]
        inside = near[:, (near.sum(axis=0) * normals.any(axis=1)).argmax()]
        if inside.sum() < _MIN_SHARE * _SAMPLES:
            break
        for _ in range(2):
            centre = points[inside].mean(axis=0)
            normal = np.linalg.eigh(np.cov(points[inside].T))[1][:, 0]
            inside = np.abs((points - centre) @ normal) < 1.5 * tolerance_m
        normal *= -np.sign(normal @ centre)
        planes.append((normal, float(-normal @ centre), points[inside]))
        points = points[~inside]
    return planes
