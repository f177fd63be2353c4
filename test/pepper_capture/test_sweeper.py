from contextlib import nullcontext

import numpy as np
import pytest
from support.robots import Puppet
from support.scenes import block, scene_of

from focal_core.errors import CancelledError, MotionError, SilenceError
from focal_core.frames import Frame
from focal_core.pepper import HAND_CAMERA, STANDING
from pepper_capture.sweeper import Sweeper, SweepSettings

SCENE = scene_of([block(0.05, 0, (0.08, 0.08, 0.1))])


class Camera:
    intrinsics = HAND_CAMERA.intrinsics
    streaming = nullcontext

    def __init__(self, *, silent=False):
        self.silent = silent

    def take(self, *, poll):
        if self.silent:
            raise SilenceError("no frame")
        return [Frame(np.zeros((480, 640, 3), np.uint8), self.intrinsics)]


def sweeper_of(robot, kinematics, **hand):
    return Sweeper(robot, kinematics, Camera(), Camera(**hand), SweepSettings())


def nothing(*_):
    pass


def test_a_silent_hand_camera_is_noticed_before_anything_moves(kinematics):
    robot = Puppet(kinematics)
    with pytest.raises(SilenceError):
        sweeper_of(robot, kinematics, silent=True).sweep(SCENE, 0, nothing, nothing)
    assert not robot.sent and np.array_equal(robot.base_to_odom, np.eye(4))


def test_an_arm_that_someone_has_tucked_does_not_go_out_again_to_retrace_its_way(kinematics):
    def cancel_over_the_table(stage, views):
        if views:
            raise CancelledError

    robot, standing = Puppet(kinematics), kinematics.configuration(STANDING | {"HeadPitch": 0.36})
    sweeper = sweeper_of(robot, kinematics)
    with pytest.raises(CancelledError):
        sweeper.sweep(SCENE, 0, nothing, cancel_over_the_table)
    robot.configuration, robot.sent = standing.copy(), []
    sweeper.look(None, nothing)
    assert not robot.sent


def test_an_arm_found_out_over_an_unseen_table_stays_where_it_is(kinematics):
    robot = Puppet(kinematics)
    robot.configuration = kinematics.configuration(STANDING | {"RShoulderPitch": 0.0})
    with pytest.raises(MotionError, match="no safe way"):
        sweeper_of(robot, kinematics).look(scene_of([], edge_seen=False), nothing)
    assert np.array_equal(robot.base_to_odom, np.eye(4))
