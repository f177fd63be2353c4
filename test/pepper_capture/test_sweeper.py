from contextlib import nullcontext

import numpy as np
import pytest
from support.robots import Puppet
from support.scenes import scene_of

from focal_core.errors import CancelledError, HaltedError, SilenceError
from focal_core.frames import Frame
from focal_core.pepper import HAND_CAMERA, STANDING
from focal_sim.block_scenes import block
from pepper_capture.interlock import Interlock
from pepper_capture.settings import SweepSettings
from pepper_capture.stations import CREEP_M_S
from pepper_capture.sweeper import Sweeper

SCENE = scene_of([block(0.05, 0, (0.08, 0.08, 0.1))])


class Camera:
    intrinsics = HAND_CAMERA.intrinsics
    streaming = nullcontext

    def __init__(self, *, frames=99):
        self.frames = frames

    def take(self, **_):
        self.frames -= 1
        if self.frames < 0:
            raise SilenceError("no frame")
        return [Frame(np.zeros((480, 640, 3), np.uint8), self.intrinsics)]


def sweeper_of(robot, kinematics, interlock=None, **hand):
    settings, interlock = SweepSettings(), interlock or Interlock()
    return Sweeper(robot, kinematics, Camera(), Camera(**hand), settings, interlock)


def nothing(*_):
    pass


def test_a_silent_hand_camera_is_noticed_before_anything_moves(kinematics):
    robot = Puppet(kinematics)
    with pytest.raises(SilenceError):
        sweeper_of(robot, kinematics, frames=0).sweep(SCENE, 0, nothing, nothing)
    assert not robot.sent and np.array_equal(robot.base_to_odom, np.eye(4))


def test_a_hot_arm_stays_in_and_a_camera_that_dies_means_retreat(kinematics):
    robot = Puppet(kinematics)
    robot.celsius = 68
    assert "68 °C" in sweeper_of(robot, kinematics).sweep(SCENE, 0, nothing, nothing).out_of_reach
    assert not robot.sent and not robot.moves
    robot.celsius = 67
    capture = sweeper_of(robot, kinematics, frames=3).sweep(SCENE, 0, nothing, nothing)
    assert [view.camera for view in capture.views] == ["hand", "hand", "head"]
    assert capture.out_of_reach == "no frame" and robot.moves[-1] == CREEP_M_S
    assert np.allclose(robot.configuration, kinematics.configuration(STANDING))


def test_a_stop_ends_its_errand_even_if_it_is_released_at_once(kinematics):
    def stop_and_release(*_):
        interlock.halt("a stop")
        interlock.release()

    robot, interlock = Puppet(kinematics), Interlock()
    with pytest.raises(HaltedError):
        sweeper_of(robot, kinematics, interlock).sweep(SCENE, 0, nothing, stop_and_release)
    assert not robot.moves


def test_an_arm_that_someone_has_tucked_does_not_go_out_again_to_retrace_its_way(kinematics):
    def cancel_over_the_table(stage, views, capture):
        if views:
            raise CancelledError

    robot, standing = Puppet(kinematics), kinematics.configuration(STANDING | {"HeadPitch": 0.36})
    interlock = Interlock()
    sweeper = sweeper_of(robot, kinematics, interlock)
    with pytest.raises(CancelledError):
        sweeper.sweep(SCENE, 0, nothing, cancel_over_the_table)
    robot.configuration, robot.sent = standing.copy(), []
    assert not sweeper.is_parked
    interlock.release()
    sweeper.look(None, nothing)
    assert not robot.sent


def test_an_arm_found_out_over_an_unseen_table_stays_where_it_is(kinematics):
    robot = Puppet(kinematics)
    robot.configuration = kinematics.configuration(STANDING | {"RShoulderPitch": 0.0})
    with pytest.raises(HaltedError, match="no safe way"):
        sweeper_of(robot, kinematics).look(scene_of([], edge_seen=False), nothing)
    assert np.array_equal(robot.base_to_odom, np.eye(4))
