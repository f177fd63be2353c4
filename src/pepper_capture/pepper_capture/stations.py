"""Where the base stands, and how it gets there. All in the frame of the table's edge."""

import numpy as np

from focal_core.arrays import Pose
from focal_core.pepper import BASE_RADIUS_M, BASE_SPEED_M_S, protected_gap_m
from focal_core.poses import inverse, planar_pose
from focal_core.scene import Scene

STATION_GAP_M = 0.15
"""Between the base and the table's edge during a sweep."""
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


def steps_to(start: Pose, goal: Pose) -> list[Pose]:
    """Goals for the base, each so short that obstacle protection lets it finish.

    The driver offers no speed limit, but a short move is a slow one: over a length s the base
    peaks at v² = a·s, so it is allowed to end the least gap plus s/2 from the table.
    """
    least_m = protected_gap_m(0) + _SPARE_M
    gap_m, goal_gap_m = (-pose[0, 3] - BASE_RADIUS_M for pose in (start, goal))
    steps: list[Pose] = []
    while True:
        gap_m = min((gap_m + 2 * least_m) / 3, protected_gap_m(BASE_SPEED_M_S) + _SPARE_M)
        if gap_m <= max(goal_gap_m, STATION_GAP_M) + 0.005:
            return [*steps, goal]
        steps.append(planar_pose(-gap_m - BASE_RADIUS_M - goal[0, 3], 0, 0) @ goal)
