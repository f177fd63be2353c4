"""Where the base stands, and how it gets there. All in the frame of the table's edge."""

import numpy as np

from focal_core.arrays import Pose
from focal_core.pepper import BASE_RADIUS_M, BASE_SPEED_M_S, protected_gap_m
from focal_core.poses import inverse, planar_pose
from focal_core.scene import Scene

STATION_GAP_M = 0.15
"""Between the base and the table's edge during a sweep."""
CREEP_M_S = 0.12
_SPARE_M = 0.025


def station(along_m: float) -> Pose:
    """Facing the table, as near as obstacle protection lets the base come."""
    return planar_pose(-BASE_RADIUS_M - STATION_GAP_M, along_m, 0)


def lookout(scene: Scene, distance_m: float) -> Pose:
    """Facing the middle of the objects, with the base's centre that far from the edge."""
    assert scene.table is not None
    to_edge = inverse(scene.table.edge_to_scene)
    along_m = [found.shape.moved(to_edge).footprint[:, 1] for found in scene.objects]
    extent_m = np.concatenate(along_m or [np.zeros(1)])
    return planar_pose(-distance_m, (extent_m.min() + extent_m.max()) / 2, 0)


def legs_to(start: Pose, goal: Pose) -> list[tuple[Pose, float]]:
    """Goals for the base, each with its speed limit. It creeps wherever it ends near the table.

    Obstacle protection stops a fast base further from the table than a sweep needs it.
    """
    brisk_gap_m = protected_gap_m(BASE_SPEED_M_S) + _SPARE_M
    gap_m, goal_gap_m = (-pose[0, 3] - BASE_RADIUS_M for pose in (start, goal))
    if goal_gap_m >= brisk_gap_m:
        return [(goal, BASE_SPEED_M_S)]
    threshold = planar_pose(goal_gap_m - brisk_gap_m, 0, 0) @ goal
    return [(threshold, BASE_SPEED_M_S)] * int(gap_m > brisk_gap_m) + [(goal, CREEP_M_S)]
