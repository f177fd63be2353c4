"""Inverse kinematics: a posture that shows the hand camera an object from a given side."""

import numpy as np
import pinocchio as pin

from focal_core.arrays import Array
from focal_core.camera import Camera
from focal_core.kinematics import Kinematics
from focal_core.pepper import HAND_CAMERA, STANDING
from focal_core.scene import Prism

SWEEP_JOINTS = [
    "HipPitch",
    "HipRoll",
    "RShoulderPitch",
    "RShoulderRoll",
    "RElbowYaw",
    "RElbowRoll",
    "RWristYaw",
]
_MAX_LEAN_RAD = 0.6
_MAX_SWAY_RAD = 0.3
_LIMIT_MARGIN_RAD = 0.02
_MIN_DISTANCE_M = 0.16
_SLACK_M = 0.02
"""Room around the object in the picture, for the errors of depth and odometry."""
_SIDE_TOLERANCE_RAD = 0.09
_AIM_WEIGHT_M = 0.4
_STEPS = 14


class Aiming:
    """Aims the hand camera at one object, given in the base's frame.

    Five arm joints and the two of the hip set the camera's place and aim; its roll is free.
    """

    def __init__(self, kinematics: Kinematics, camera: Camera, shape: Prism) -> None:
        self._model = model = kinematics.model
        self._data = model.createData()
        self._frame = model.getFrameId(HAND_CAMERA.frame)
        self._joints = kinematics.indices(SWEEP_JOINTS)
        self._standing = kinematics.configuration(STANDING)
        self._lower = model.lowerPositionLimit[self._joints] + _LIMIT_MARGIN_RAD
        self._upper = model.upperPositionLimit[self._joints] - _LIMIT_MARGIN_RAD
        self._lower[:2], self._upper[:2] = (-_MAX_LEAN_RAD, -_MAX_SWAY_RAD), (0, _MAX_SWAY_RAD)
        self.centre = shape.centre
        self._corners = shape.corners - self.centre
        margins_px = (
            min(camera.cx, camera.width - 1 - camera.cx),
            min(camera.cy, camera.height - 1 - camera.cy),
        )
        self._half_tangents = np.divide(margins_px, (camera.fx, camera.fy))

    def posture(self, angles: Array) -> Array:
        """The standing configuration, with these angles for SWEEP_JOINTS."""
        configuration = self._standing.copy()
        configuration[self._joints] = angles
        return configuration

    def camera_position(self, configuration: Array) -> Array:
        return self._camera_pose(configuration)[1]

    def solve(self, side: Array, start: Array) -> Array | None:
        """A configuration near `start` with the camera on that side (a unit vector), or None."""
        angles = start[self._joints]
        for _ in range(_STEPS):
            configuration = self.posture(angles)
            rotation, position = self._camera_pose(configuration)
            offset = position - self.centre
            distance_m = float(np.sqrt(offset @ offset))
            outward = offset / distance_m
            nearest_m = self._fitting_distance_m(rotation)
            wanted_m = min(max(distance_m, 1.03 * nearest_m), 1.4 * nearest_m)
            error = np.concatenate(
                [wanted_m * side - offset, _AIM_WEIGHT_M * (-outward - rotation[:, 2])]
            )
            if error @ error < 0.004**2:
                break
            angles = self._step(angles, configuration, rotation, outward, distance_m, error)
        configuration = self.posture(angles)
        offset = self.camera_position(configuration) - self.centre
        on_side = offset @ side > np.cos(_SIDE_TOLERANCE_RAD) * np.sqrt(offset @ offset)
        return configuration if on_side and self.shows_whole(configuration) else None

    def shows_whole(self, configuration: Array) -> bool:
        rotation, position = self._camera_pose(configuration)
        corners = (self._corners + self.centre - position) @ rotation
        room_m = corners[:, 2:] * self._half_tangents - np.abs(corners[:, :2])
        return bool(room_m.min() > _SLACK_M * 0.7)

    def _camera_pose(self, configuration: Array) -> tuple[Array, Array]:
        pin.forwardKinematics(self._model, self._data, configuration)
        pose = pin.updateFramePlacement(self._model, self._data, self._frame)
        return pose.rotation, pose.translation

    def _fitting_distance_m(self, rotation: Array) -> float:
        """How near the camera can come, turned as it is, with the whole object in the picture."""
        corners = self._corners @ rotation
        needed_m = (np.abs(corners[:, :2]) + _SLACK_M) / self._half_tangents - corners[:, 2:]
        return max(_MIN_DISTANCE_M, float(needed_m.max()))

    def _step(
        self,
        angles: Array,
        configuration: Array,
        rotation: Array,
        outward: Array,
        distance_m: float,
        error: Array,
    ) -> Array:
        """One step of damped least squares, holding the joints that would pass a limit."""
        motion = pin.computeFrameJacobian(
            self._model, self._data, configuration, self._frame, pin.LOCAL_WORLD_ALIGNED
        )[:, self._joints]
        linear = motion[:3]
        turning_outward = (linear - np.outer(outward, outward @ linear)) / distance_m
        turning_axis = -pin.skew(rotation[:, 2]) @ motion[3:]
        jacobian = np.vstack([linear, _AIM_WEIGHT_M * (turning_axis + turning_outward)])
        # The hip is slow and carries the whole body, so it gives way last.
        damping = np.array([4e-3, 2e-2, 4e-4, 4e-4, 4e-4, 4e-4, 4e-4])
        normal, pull = jacobian.T @ jacobian, jacobian.T @ error
        step = np.linalg.solve(normal + np.diag(damping), pull)
        held = ((angles <= self._lower) & (step < 0)) | ((angles >= self._upper) & (step > 0))
        if held.any():
            step = np.linalg.solve(normal + np.diag(damping + 1e3 * held), pull)
        step *= min(1.0, 0.5 / (np.abs(step).max() + 1e-9))
        return np.clip(angles + step, self._lower, self._upper)
