"""Moving a robot whose joints report no completion: send a little, watch, send more."""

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
from focal_core.pepper import HAND_CAMERA
from focal_core.poses import inverse, yaw_of

MAX_JOINT_SPEED_RAD_S = 1.3
MAX_SPEED_SHARE = 0.2
"""Of a joint's rated speed."""
MAX_HAND_SPEED_M_S = 0.4
_UNWATCHED_SHARE = 0.05
_MAX_DRIVE_M = 2.5
_TICK_S = 0.03
_MAX_LAG_RAD = 0.15
_ARRIVED_RAD = 0.04
_STILL_RAD = 0.003
_SLOWED_S = 0.5
_STALL_S = 2.0
_PARKED_M = 0.012
_PARKED_RAD = 0.015
_NEAR_ENOUGH_M = 0.05
_ASTRAY_M = 0.08
_ASTRAY_RAD = 0.25
_SETTLE_S = 0.4
_MOST_PAUSES = 20


class ArmSlowedError(MotionError):
    """NAOqi holds the arm back from an obstacle that it senses."""


class Robot(Protocol):
    """What naoqi_driver and NAOqi offer between them."""

    def read(self) -> Body:
        """Waits a moment for a fresh state, and raises MotionError if none comes."""

    def last_heard(self) -> Body:
        """The latest state, however old."""

    def is_heard(self) -> bool:
        """Whether the state is recent enough to move by."""

    def set_angles(self, names: list[str], angles: Array, speed_share: float) -> None: ...

    def arm_was_slowed(self) -> bool:
        """Since this was last asked."""

    def hottest_joint(self) -> tuple[str, float]: ...

    def move_to(self, goal_to_base: Pose, speed_m_s: float) -> None: ...

    def is_driving(self) -> bool: ...

    def is_blocked(self) -> bool: ...

    def stop_base(self) -> None: ...


class Motion:
    """Blocking moves. `poll` is called before every command, and stops a move by raising."""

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
        self._robot.arm_was_slowed()
        here = self._robot.read().configuration.copy()
        for target in route:
            start, here = here, here.copy()
            here[indices] = target[indices]
            ticks = math.ceil(self._duration_s(start, here) / _TICK_S)
            for step in np.linspace(start, here, ticks + 1)[1:]:
                self._poll()
                self._robot.set_angles(joints, step[indices], MAX_SPEED_SHARE)
                self._await_joints(step, indices, _MAX_LAG_RAD, math.inf)
            self.passed += 1
        self._await_joints(here, indices, _ARRIVED_RAD, _STILL_RAD)
        self._commanded = []

    def begin(self, target: Array, joints: list[str]) -> None:
        """Send joints that can hit nothing straight to a target, while the base drives."""
        self._poll()
        self._commanded = joints
        self._robot.set_angles(joints, target[self._kinematics.indices(joints)], _UNWATCHED_SHARE)

    def drive(self, goal_to_odom: Pose, speed_m_s: float) -> bool:
        """Move the base and wait until it rests. Returns False if NAOqi found its way blocked."""
        tries = 0
        for _ in range(_MOST_PAUSES):
            left = inverse(self._robot.read().base_to_odom) @ goal_to_odom
            if _is_small(left, _PARKED_M, _PARKED_RAD):
                return True
            distance_m = math.hypot(*left[:2, 3])
            if distance_m > _MAX_DRIVE_M:
                raise MotionError(f"refusing to drive {distance_m:.1f} m in one move")
            if tries == 2:
                if _is_small(left, _NEAR_ENOUGH_M, _ASTRAY_RAD):
                    return False
                raise MotionError("the base does not follow its commands")
            self._poll()
            self._driving = True
            self._robot.move_to(left, speed_m_s)
            if self._watch_base(goal_to_odom, timeout_s=10 + 3 * distance_m / speed_m_s):
                self._driving = False
                if self._robot.is_blocked():
                    return False
                tries += 1
        raise MotionError("the robot's state keeps breaking off; check the network")

    def halt(self) -> None:
        """Stop whatever move was cut short."""
        if self._driving:
            self._robot.stop_base()
        # Without joint states the arm stops anyway, at the end of its last small step.
        if self._commanded and self._robot.is_heard():
            indices = self._kinematics.indices(self._commanded)
            angles = self._robot.last_heard().configuration[indices]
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
        angles = self._robot.read().configuration[indices]
        for tick in itertools.count(1):
            self._tick()
            before, angles = angles, self._robot.read().configuration[indices]
            lag = np.abs(angles - target[indices])
            if lag.max() < near_rad and np.abs(angles - before).max() < still_rad:
                return
            if tick * _TICK_S > _SLOWED_S and self._robot.arm_was_slowed():
                raise ArmSlowedError("NAOqi slowed the arm near an obstacle")
            if tick * _TICK_S > _STALL_S:
                name = self._kinematics.joint_names[indices[lag.argmax()]]
                raise MotionError(f"{name} does not follow its commands")

    def _watch_base(self, goal_to_odom: Pose, *, timeout_s: float) -> bool:
        """Wait for a move to end. Returns False if it had to be paused for want of odometry."""
        start = anchor = self._robot.read().base_to_odom
        began = moved_at = driving_at = time.monotonic()
        while (now := time.monotonic()) < began + timeout_s:
            self._tick()
            if not self._robot.is_heard():
                self._robot.stop_base()
                self._await_rest()
                return False
            base = self._robot.read().base_to_odom
            if _is_astray(start, base, goal_to_odom):
                raise MotionError("the base has left its course")
            if not _is_small(inverse(anchor) @ base, 0.002, 0.003):
                anchor, moved_at = base, now
            if self._robot.is_driving():
                driving_at = now
                if now - moved_at > _STALL_S:
                    raise MotionError("the base does not follow its commands")
            elif now - max(driving_at, moved_at) > _SETTLE_S or _is_small(
                inverse(base) @ goal_to_odom, _PARKED_M, _PARKED_RAD
            ):
                return True
        raise MotionError(f"the base has not come to rest after {timeout_s:.0f} s")

    def _await_rest(self) -> None:
        base = self._robot.read().base_to_odom
        for _ in range(round(_STALL_S / _SETTLE_S) + 1):
            for _ in range(round(_SETTLE_S / _TICK_S)):
                self._tick()
            before, base = base, self._robot.read().base_to_odom
            if _is_small(inverse(before) @ base, 0.002, 0.003):
                return
        raise MotionError("the base does not stop")

    def _tick(self) -> None:
        time.sleep(_TICK_S)
        self._poll()


def _is_small(move: Pose, distance_m: float, turn_rad: float) -> bool:
    return math.hypot(*move[:2, 3]) < distance_m and abs(yaw_of(move)) < turn_rad


def _is_astray(start: Pose, base: Pose, goal: Pose) -> bool:
    """Whether the base is off the straight line to its goal, or turned beyond both of its ends."""
    done, whole = inverse(start) @ base, inverse(start) @ goal
    way, there = whole[:2, 3], done[:2, 3]
    nearest = np.clip(there @ way / max(way @ way, 1e-9), 0, 1) * way
    low, high = sorted((0.0, yaw_of(whole)))
    turned = not low - _ASTRAY_RAD < yaw_of(done) < high + _ASTRAY_RAD
    return turned or math.dist(there, nearest) > _ASTRAY_M
