import numpy as np
import pytest
from support.robots import Puppet

from focal_core.errors import CancelledError, MotionError
from focal_core.pepper import STANDING
from focal_core.poses import planar_pose
from pepper_capture import motion
from pepper_capture.motion import Motion

JOINT = ["RShoulderPitch"]


def raised(kinematics):
    return kinematics.configuration(STANDING | {JOINT[0]: 1.0})


def test_a_move_is_sent_in_small_steps_under_the_speed_limit(kinematics):
    robot = Puppet(kinematics)
    Motion(robot, kinematics, lambda: None).follow([raised(kinematics)], JOINT)
    seconds, radians = np.abs(np.diff(robot.sent, axis=0)).T
    assert robot.sent[-1][1] == 1.0 and radians.max() < 0.05
    assert np.all(radians <= motion.MAX_JOINT_SPEED_RAD_S * seconds)


def test_a_joint_that_does_not_follow_is_not_pushed_further(kinematics, monkeypatch):
    monkeypatch.setattr(motion, "_STALL_S", 0.2)
    robot = Puppet(kinematics, limp=True)
    with pytest.raises(MotionError, match="RShoulderPitch does not follow"):
        Motion(robot, kinematics, lambda: None).follow([raised(kinematics)], JOINT)
    assert STANDING[JOINT[0]] - robot.sent[-1][1] < 0.2


def test_a_drive_is_bounded_and_a_cancelled_one_stops_the_base(kinematics):
    def cancel():
        if robot.moves:
            raise CancelledError

    robot = Puppet(kinematics)
    moving = Motion(robot, kinematics, cancel)
    with pytest.raises(MotionError, match="refusing"):
        moving.drive(planar_pose(5, 0, 0), 0.35)
    with pytest.raises(CancelledError):
        moving.drive(planar_pose(0.5, 0, 0), 0.35)
    moving.halt()
    assert robot.stopped
