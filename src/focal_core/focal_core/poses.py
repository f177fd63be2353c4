"""Rigid transforms, in metres and radians."""

import math
from collections.abc import Sequence

import numpy as np

from focal_core.arrays import Array, Pose


def planar_pose(x: float, y: float, yaw: float) -> Pose:
    cos, sin = math.cos(yaw), math.sin(yaw)
    return np.array([[cos, -sin, 0, x], [sin, cos, 0, y], [0, 0, 1, 0], [0, 0, 0, 1]])


def pose_of(position: Sequence[float], turns_rad: Array) -> Pose:
    """Turned about the fixed x, y and z axes in that order, as in a URDF."""
    roll, pitch, yaw = (planar_pose(0, 0, turn)[:3, :3] for turn in turns_rad)
    pose = np.eye(4)
    pose[:3, :3] = yaw @ np.roll(pitch, 2, axis=(0, 1)) @ np.roll(roll, 1, axis=(0, 1))
    pose[:3, 3] = position
    return pose


def yaw_of(pose: Pose) -> float:
    return math.atan2(pose[1, 0], pose[0, 0])


def inverse(a_to_b: Pose) -> Pose:
    b_to_a = np.eye(4)
    b_to_a[:3, :3] = a_to_b[:3, :3].T
    b_to_a[:3, 3] = -a_to_b[:3, :3].T @ a_to_b[:3, 3]
    return b_to_a


def transform(a_to_b: Pose, points: Array) -> Array:
    """Take points (... x 3) from frame a to frame b."""
    return points @ a_to_b[:3, :3].T + a_to_b[:3, 3]


def unit(vectors: Array) -> Array:
    """Scale each vector along the last axis to length one; a zero vector stays zero."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def angles_between(directions: Array) -> Array:
    """The angle between each pair of unit vectors."""
    return np.arccos(np.clip(directions @ directions.T, -1, 1))
