"""Moving a robot whose commands report nothing back: send a little, watch, send more."""

import itertools
import math
import time
from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np

from focal_core.arrays import Array, Pose
from focal_core.body import Body
from focal_core.errors import MotionError
from focal_core.kinematics import Kinematics
from focal_core.pepper import BASE_SPEED_M_S, HAND_CAMERA
from focal_core.poses import inverse, yaw_of

MAX_JOINT_SPEED_RAD_S = 1.3
MAX_SPEED_SHARE = 0.2
"""Of a joint's rated speed."""
MAX_HAND_SPEED_M_S = 0.4
_MAX_DRIVE_M = 2.5
_TICK_S = 0.03
_MAX_LAG_RAD = 0.15
_ARRIVED_RAD = 0.04
_STILL_RAD = 0.003
_STALL_S = 3.0
_PARKED_M = 0.012
_PARKED_RAD = 0.015


class Robot(Protocol):
    """What naoqi_driver offers."""

    def read(self) -> Body: ...

    def set_angles(self, names: list[str], angles: Array, speed_share: float) -> None: ...

    def move_to(self, goal_to_base: Pose) -> None: ...

    def stop_base(self) -> None: ...


class Motion:
    """Blocking moves. `poll` is called at every tick, and stops a move by raising."""

    def __init__(self, robot: Robot, kinematics: Kinematics, poll: Callable[[], None]) -> None:
        self._robot = robot
        self._kinematics = kinematics
        self._poll = poll
        rated = kinematics.model.velocityLimit
        self._speeds = np.minimum(MAX_JOINT_SPEED_RAD_S, MAX_SPEED_SHARE * rated)
        self._commanded: list[str] = []
        self._driving = False
        self.passed = 0
        """How many configurations of the latest route have been reached."""

    def follow(self, route: Sequence[Array], joints: list[str]) -> None:
        """Move the named joints along straight lines through the route, and wait until still.

        NAOqi moves each joint at its own speed, so the line is sent in small steps. The robot is
        then never far from it, and stops by itself if this process dies.
        """
        indices = self._kinematics.indices(joints)
        self._commanded, self.passed = joints, 0
        here = self._robot.read().configuration.copy()
        for target in route:
            start, here = here, here.copy()
            here[indices] = target[indices]
            ticks = math.ceil(self._duration_s(start, here) / _TICK_S)
            for step in np.linspace(start, here, ticks + 1)[1:]:
                self._robot.set_angles(joints, step[indices], MAX_SPEED_SHARE)
                self._await_joints(step, indices, _MAX_LAG_RAD, math.inf)
            self.passed += 1
        self._await_joints(here, indices, _ARRIVED_RAD, _STILL_RAD)
        self._commanded = []

    def drive(self, goal_to_odom: Pose) -> bool:
        """Move the base and wait until it rests. Returns whether it got there."""
        for _ in range(2):
            goal_to_base = inverse(self._robot.read().base_to_odom) @ goal_to_odom
            if _is_small(goal_to_base, _PARKED_M, _PARKED_RAD):
                return True
            distance_m = math.hypot(*goal_to_base[:2, 3])
            if distance_m > _MAX_DRIVE_M:
                raise MotionError(f"refusing to drive {distance_m:.1f} m in one move")
            self._driving = True
            self._robot.move_to(goal_to_base)
            self._await_rest(goal_to_odom, timeout_s=15 + 3 * distance_m / BASE_SPEED_M_S)
            self._driving = False
        left = inverse(self._robot.read().base_to_odom) @ goal_to_odom
        return _is_small(left, _PARKED_M, _PARKED_RAD)

    def halt(self) -> None:
        """Stop whatever move was cut short."""
        if self._driving:
            self._robot.stop_base()
        if self._commanded:
            angles = self._robot.read().configuration[self._kinematics.indices(self._commanded)]
            self._robot.set_angles(self._commanded, angles, MAX_SPEED_SHARE)

    def _duration_s(self, start: Array, end: Array) -> float:
        hand = [
            self._kinematics.frame_to_base(HAND_CAMERA.frame, configuration)[:3, 3]
            for configuration in np.linspace(start, end, 6)
        ]
        fastest_m = 5 * max(math.dist(*pair) for pair in itertools.pairwise(hand))
        return max(fastest_m / MAX_HAND_SPEED_M_S, (np.abs(end - start) / self._speeds).max())

    def _await_joints(
        self, target: Array, indices: list[int], near_rad: float, still_rad: float
    ) -> None:
        deadline = time.monotonic() + _STALL_S
        angles = self._robot.read().configuration[indices]
        while True:
            before, angles = angles, self._tick().configuration[indices]
            lag = np.abs(angles - target[indices])
            if lag.max() < near_rad and np.abs(angles - before).max() < still_rad:
                return
            if time.monotonic() > deadline:
                name = self._kinematics.joint_names[indices[lag.argmax()]]
                raise MotionError(f"{name} does not follow its commands; is the robot awake?")

    def _await_rest(self, goal_to_odom: Pose, *, timeout_s: float) -> None:
        start = moved_at = time.monotonic()
        anchor = self._robot.read().base_to_odom
        while (now := time.monotonic()) < start + timeout_s:
            base = self._tick().base_to_odom
            if not _is_small(inverse(anchor) @ base, 0.002, 0.003):
                anchor, moved_at = base, now
            there = _is_small(inverse(base) @ goal_to_odom, _PARKED_M, _PARKED_RAD)
            if now - moved_at > (0.2 if there else 1.5):
                return
        raise MotionError(f"the base has not come to rest after {timeout_s:.0f} s")

    def _tick(self) -> Body:
        time.sleep(_TICK_S)
        self._poll()
        return self._robot.read()


def _is_small(move: Pose, distance_m: float, turn_rad: float) -> bool:
    return math.hypot(*move[:2, 3]) < distance_m and abs(yaw_of(move)) < turn_rad
