"""What real sensors add to Gazebo's perfect ones."""

import math

import cv2
import numpy as np

from focal_core.arrays import Array, Picture, Pose
from focal_core.poses import inverse, planar_pose, yaw_of

_DEPTH_RANGE_M = (0.4, 8.0)
_DISPARITY_STEP_PER_M = 0.00285
_STEREO_PX_M = 440 * 0.07
"""The focal length times the distance between the eyes."""
_STEREO_RANGE_M = 4.0


class ColourNoise:
    """A slightly soft lens, and grain of three levels."""

    def __init__(self, random: np.random.Generator) -> None:
        self._random = random
        # Drawing grain for each frame would cost more than rendering it.
        self._grain = random.normal(0, 3, 2**21).round().astype(np.int16)

    def __call__(self, picture: Picture) -> Picture:
        start = self._random.integers(len(self._grain) - picture.size)
        grain = self._grain[start : start + picture.size].reshape(picture.shape)
        return cv2.add(cv2.GaussianBlur(picture, (3, 3), 0.55), grain, dtype=cv2.CV_8U)


def noisy_depth_mm(depth_m: Array, random: np.random.Generator) -> Array:
    """A structured-light camera's reading in 16-bit millimetres, zero for none.

    Its noise grows with the square of the distance, its disparities come in steps, and it
    loses pixels at jumps in depth.
    """
    depth_m = np.nan_to_num(depth_m, nan=99.0).clip(0.01, 99.0)
    sigma_m = 0.0012 + 0.0019 * (np.minimum(depth_m, 8.0) - 0.4) ** 2
    measured_m = depth_m + sigma_m * random.standard_normal(depth_m.shape, np.float32)
    steps = np.maximum(np.round(1 / measured_m / _DISPARITY_STEP_PER_M), 1)
    jump_m = cv2.morphologyEx(depth_m, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    lost = random.random(depth_m.shape, np.float32) < np.where(jump_m > 0.05 * depth_m, 0.5, 0.005)
    lost |= (depth_m < _DEPTH_RANGE_M[0]) | (depth_m > _DEPTH_RANGE_M[1])
    return np.where(lost, 0, 1000 / _DISPARITY_STEP_PER_M / steps).round().astype(np.uint16)


def stereo_depth_mm(depth_m: Array, random: np.random.Generator) -> Array:
    """Depth by block matching: it ripples, fattens what is in front, and has holes in patches."""

    def field(cell_px: int) -> Array:
        coarse = random.standard_normal(np.floor_divide(depth_m.shape, cell_px) + 1, np.float32)
        return cv2.resize(coarse, depth_m.shape[::-1], interpolation=cv2.INTER_CUBIC)

    disparity = _STEREO_PX_M / np.nan_to_num(depth_m, nan=99.0).clip(0.01, 99.0)
    matched = cv2.blur(cv2.dilate(disparity, np.ones((3, 3), np.uint8)), (3, 3))
    measured = np.round((matched + 0.07 * field(6) + 0.04 * field(40)) * 16) / 16
    lost = (field(12) > 1.8) | (depth_m < _DEPTH_RANGE_M[0]) | ~(depth_m < _STEREO_RANGE_M)
    return np.where(lost, 0, 1000 * _STEREO_PX_M / measured.clip(1)).round().astype(np.uint16)


class Odometer:
    """Dead reckoning: the wheels' size is off by about a percent, and they slip at random."""

    def __init__(self, random: np.random.Generator) -> None:
        self._random = random
        self._scale = 1 + random.uniform(-0.01, 0.01, 3)
        self._last_true = np.eye(4)
        self.base_to_odom = np.eye(4)

    def update(self, base_to_world: Pose) -> None:
        move = inverse(self._last_true) @ base_to_world
        self._last_true = base_to_world
        step = np.array([move[0, 3], move[1, 3], yaw_of(move)])
        slip = 0.003 * math.sqrt(np.linalg.norm(step)) * self._random.standard_normal(3)
        self.base_to_odom = self.base_to_odom @ planar_pose(*(step * self._scale + slip))
