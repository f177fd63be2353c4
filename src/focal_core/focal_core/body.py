"""Where the robot stands and how it holds itself."""

from dataclasses import dataclass

from focal_core.arrays import Array, Pose


@dataclass(frozen=True, eq=False)
class Body:
    """Joint angles in the order of `Kinematics.joint_names`, and the pose of the base."""

    configuration: Array
    base_to_odom: Pose
