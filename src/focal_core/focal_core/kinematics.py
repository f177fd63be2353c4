"""Pepper's forward kinematics."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pinocchio as pin

from focal_core.arrays import Array, Pose
from focal_core.pepper import HAND_CAMERA
from focal_core.poses import inverse, planar_pose, yaw_of

URDF = Path(__file__).with_name("pepper.urdf")


class Kinematics:
    """Poses of the URDF's frames in `base_footprint`. One instance serves one thread."""

    def __init__(self, hand_camera_to_wrist: Pose | None = None) -> None:
        self.model = pin.buildModelFromUrdf(str(URDF))
        if hand_camera_to_wrist is not None:
            camera = self.model.frames[self.model.getFrameId(HAND_CAMERA.frame)]
            camera.placement = pin.SE3(hand_camera_to_wrist)
        self.data = self.model.createData()
        self.joint_names: list[str] = list(self.model.names)[1:]

    def indices(self, joint_names: list[str]) -> list[int]:
        return [self.joint_names.index(name) for name in joint_names]

    def configuration(self, angles: Mapping[str, float]) -> Array:
        """Angles in the order of `joint_names`. Joints that are not given are at zero."""
        return np.array([angles.get(name, 0.0) for name in self.joint_names])

    def frame_to_base(self, frame: str, configuration: Array) -> Pose:
        pin.forwardKinematics(self.model, self.data, configuration)
        frame_id = self.model.getFrameId(frame)
        return pin.updateFramePlacement(self.model, self.data, frame_id).homogeneous

    def base_to_odom(self, torso_to_odom: Pose, configuration: Array) -> Pose:
        """Where the base stands, given the torso's pose, which is what the driver reports."""
        pose = torso_to_odom @ inverse(self.frame_to_base("torso", configuration))
        return planar_pose(pose[0, 3], pose[1, 3], yaw_of(pose))
