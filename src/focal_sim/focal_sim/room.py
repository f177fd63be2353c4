"""The simulated room's fixed measures, in metres. The robot starts at the origin, facing x."""

import numpy as np

from focal_core.arrays import Array

WORLD = "focal"
TABLE_NEAR_M = 1.05
TABLE_SIZE_M = (0.7, 1.5, 0.04)
TABLE_HEIGHT_M = 0.70
WALL_M = 2.6


def to_table(position: Array) -> Array:
    """From a place on the floor to the nearest one under the table top."""
    depth_m, width_m, _ = TABLE_SIZE_M
    low, high = (TABLE_NEAR_M, -width_m / 2), (TABLE_NEAR_M + depth_m, width_m / 2)
    return np.clip(position, low, high) - position
