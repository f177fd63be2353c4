"""The robot's own computer: its controllers, its sleep, and the faults that it can be given."""

import threading
from collections.abc import Sequence

import numpy as np

from focal_core.arrays import Array, Pose
from focal_core.kinematics import Kinematics
from focal_core.pepper import HAND_CAMERA
from focal_sim.naoqi_motion import Base, Joints, Move

_COOL_C, _HOT_C = 40.0, 70.0
_HEATING_S = 5.0
_OUT_M = 0.3
"""A hand further ahead of the base's centre than this is out over the table."""
_UNSEEN_GAP_M = 0.25
"""How far before the table the thing stands that blocks the base."""
_VEER = 0.5


class SimulatedNaoqi:
    """Any thread may command it. `fault` is one of focal_sim.settings.FAULTS, or empty."""

    def __init__(self, *, awake: bool, fault: str = "") -> None:
        self.awake = awake
        self.fault = fault
        self.arm_slowed = False
        """Whether protection held the arm back in the latest step."""
        self._kinematics = Kinematics()
        self._joints, self._base = Joints(self._kinematics), Base()
        self._lock = threading.Lock()
        self._out_s = 0.0

    def set_angles(
        self, names: Sequence[str], angles: Sequence[float], speed_share: float, *, relative: bool
    ) -> None:
        with self._lock:
            if self.awake:
                self._joints.command(names, angles, speed_share, relative=relative)

    def move_to(self, goal_to_base: Pose, speed_m_s: float) -> Move:
        with self._lock:
            return self._base.move_to(goal_to_base, speed_m_s) if self.awake else Move("refused")

    def move(self, velocity: Sequence[float]) -> None:
        with self._lock:
            self._base.move(velocity if self.awake else [0, 0, 0])

    def temperatures(self) -> dict[str, float]:
        hot = {"RShoulderPitch": _HOT_C} if self._out_s > _HEATING_S else {}
        return dict.fromkeys(self._kinematics.joint_names, _COOL_C) | hot

    def step(self, dt_s: float, base_to_odom: Pose, to_table: Array) -> tuple[Array, Array]:
        """The joints' targets and the base's velocity, given the table in the base's frame."""
        with self._lock:
            self._step_joints(dt_s)
            if self.fault == "blocked_base":
                to_table = to_table * (1 - _UNSEEN_GAP_M / np.linalg.norm(to_table))
            if self.fault == "stuck_base":
                return self._joints.targets, np.zeros(3)
            velocity = self._base.step(dt_s, base_to_odom, to_table)
            if self.fault == "veering_base":
                self._base.slip([0, _VEER * velocity[0] * dt_s, 0])
            return self._joints.targets, velocity

    def _step_joints(self, dt_s: float) -> None:
        before = self._joints.targets
        self._joints.step(dt_s)
        if self.fault == "stuck_joint":
            (stuck,) = self._kinematics.indices(["RElbowRoll"])
            self._joints.targets[stuck] = before[stuck]
        if self.fault != "hot_arm":
            self._out_s = 0.0
        self.arm_slowed = False
        if self.fault in ("hot_arm", "slowed_arm"):
            was_m, ahead_m = (
                self._kinematics.frame_to_base(HAND_CAMERA.frame, configuration)[0, 3]
                for configuration in (before, self._joints.targets)
            )
            self._out_s += dt_s * (ahead_m > _OUT_M)
            if self.fault == "slowed_arm" and ahead_m > max(was_m, _OUT_M):
                self._joints.targets, self.arm_slowed = before, True
