"""NAOqi's motion controllers, as far as Focal reaches them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from focal_core.arrays import Array, Pose
from focal_core.kinematics import Kinematics
from focal_core.pepper import (
    BASE_ACCELERATION_M_S2,
    BASE_RADIUS_M,
    BASE_SPEED_M_S,
    STANDING,
    protected_gap_m,
)
from focal_core.poses import planar_pose, unit, yaw_of

_TURN_RADIUS_M = 0.4
"""Turns count as travel at this radius, so that one speed profile serves all three axes."""
_SCALE = np.array([1, 1, _TURN_RADIUS_M])
_TRACKING_PER_S = 4.0
_ARRIVED_M = 0.001


class Joints:
    """`setAngles`: each joint goes to its latest goal at its own share of its rated speed."""

    def __init__(self, kinematics: Kinematics) -> None:
        self._names = kinematics.joint_names
        self._model = kinematics.model
        self.targets = kinematics.configuration(STANDING)
        self._goals = self.targets.copy()
        self._speeds = np.zeros_like(self.targets)

    def command(
        self, names: Sequence[str], angles: Sequence[float], speed_share: float, *, relative: bool
    ) -> None:
        """Like NAOqi, ignores a malformed command and clips one that is out of range."""
        if len(names) != len(angles) or not np.isfinite([*angles, speed_share]).all():
            return
        for name, angle in zip(names, angles, strict=True):
            if name in self._names:
                i = self._names.index(name)
                goal = angle + (self.targets[i] if relative else 0)
                lower, upper = self._model.lowerPositionLimit, self._model.upperPositionLimit
                self._goals[i] = min(max(goal, lower[i]), upper[i])
                self._speeds[i] = min(max(speed_share, 0), 1) * self._model.velocityLimit[i]

    def step(self, dt_s: float) -> None:
        reach = self._speeds * dt_s
        self.targets = self.targets + np.clip(self._goals - self.targets, -reach, reach)


@dataclass
class Move:
    """One `moveTo`. It ends as "arrived", "blocked", "replaced" or "refused"."""

    outcome: str | None = None


class Base:
    """`moveTo` and `move`, with limited acceleration and obstacle protection.

    States are x, y and scaled yaw in the odometry frame. The wheels track an ideal state.
    """

    def __init__(self) -> None:
        self._ideal = np.zeros(3)
        self._velocity = np.zeros(3)
        self._goal: Array | None = None
        self._cruise = np.zeros(3)
        self._peak_approach_m_s = 0.0
        self._speed_m_s = BASE_SPEED_M_S
        self._move = Move("arrived")

    def move_to(self, goal_to_base: Pose, speed_m_s: float = BASE_SPEED_M_S) -> Move:
        offset = self._to_odom([*goal_to_base[:2, 3], yaw_of(goal_to_base)])
        if not np.isfinite(offset).all():
            return Move("refused")
        self._end_move("replaced")
        self._goal, self._move, self._speed_m_s = self._ideal + offset, Move(), speed_m_s
        self._peak_approach_m_s = 0.0
        return self._move

    def slip(self, in_base: Sequence[float]) -> None:
        """Be carried off course, without knowing it."""
        shift = self._to_odom(in_base)
        self._ideal += shift
        if self._goal is not None:
            self._goal += shift

    def move(self, velocity: Sequence[float]) -> None:
        """Forward, left and turning. It holds until the next command: there is no watchdog."""
        if np.isfinite(velocity).all():
            self._end_move("replaced")
            self._cruise = np.array(velocity)
            self._peak_approach_m_s = 0.0

    def step(self, dt_s: float, base_to_odom: Pose, to_obstacle: Array) -> Array:
        """The base's velocity in its own frame, given the nearest obstacle in that frame."""
        approach_m_s = float(unit(self._to_odom([*to_obstacle, 0])) @ self._velocity)
        self._peak_approach_m_s = max(self._peak_approach_m_s, approach_m_s)
        braking_m = approach_m_s**2 / (2 * BASE_ACCELERATION_M_S2) + approach_m_s * dt_s
        gap_m = math.hypot(*to_obstacle) - BASE_RADIUS_M
        if approach_m_s > 0 and gap_m - braking_m < protected_gap_m(self._peak_approach_m_s):
            self._end_move("blocked")
        if self._goal is not None and np.linalg.norm(self._goal - self._ideal) < _ARRIVED_M:
            self._end_move("arrived")
        change = self._wanted_velocity(dt_s) - self._velocity
        self._velocity += _capped(change, BASE_ACCELERATION_M_S2 * dt_s)
        yaw = yaw_of(base_to_odom)
        behind = self._ideal / _SCALE - (*base_to_odom[:2, 3], yaw)
        behind[2] = math.remainder(behind[2], math.tau)
        self._ideal += self._velocity * dt_s
        wheels = self._velocity / _SCALE + _TRACKING_PER_S * behind * (np.abs(behind) > 2e-4)
        return planar_pose(0, 0, -yaw)[:3, :3] @ wheels

    def _end_move(self, outcome: str) -> None:
        self._move.outcome = self._move.outcome or outcome
        self._goal, self._cruise = None, np.zeros(3)

    def _wanted_velocity(self, dt_s: float) -> Array:
        if self._goal is None:
            return _capped(self._to_odom(self._cruise), BASE_SPEED_M_S)
        left = self._goal - self._ideal
        distance_m = float(np.linalg.norm(left))
        one_step = BASE_ACCELERATION_M_S2 * dt_s
        stoppable_m_s = math.sqrt(2 * BASE_ACCELERATION_M_S2 * distance_m + one_step**2) - one_step
        return unit(left) * min(self._speed_m_s, stoppable_m_s)

    def _to_odom(self, in_base: Sequence[float] | Array) -> Array:
        return planar_pose(0, 0, self._ideal[2] / _TURN_RADIUS_M)[:3, :3] @ in_base * _SCALE


def _capped(vector: Array, length: float) -> Array:
    return unit(vector) * min(length, float(np.linalg.norm(vector)))
