import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from focal_core.pepper import BASE_RADIUS_M
from focal_core.poses import inverse, planar_pose
from focal_sim.naoqi_motion import Base, Joints
from focal_sim.room import TABLE_NEAR_M, to_table
from pepper_capture.stations import legs_to, station

STEP_S = 0.02


def roll(base, pose, seconds):
    """The pose after so long, and the speed at each step."""
    speeds = []
    for _ in range(round(seconds / STEP_S)):
        velocity = base.step(STEP_S, pose, inverse(pose)[:2, :2] @ to_table(pose[:2, 3]))
        pose = pose @ planar_pose(*velocity * STEP_S)
        speeds.append(np.hypot(*velocity[:2]))
    return pose, np.array(speeds)


@pytest.mark.parametrize(("speed", "gap_m"), [(0.35, 0.30), (0.1, 0.12)])
def test_the_base_accelerates_and_stops_short_as_the_manual_says(speed, gap_m):
    base = Base()
    base.move([speed, 0, 0])
    pose, speeds = roll(base, np.eye(4), 12)
    assert TABLE_NEAR_M - BASE_RADIUS_M - pose[0, 3] == pytest.approx(gap_m, abs=0.015)
    assert speeds.max() == pytest.approx(speed) and speeds[-1] == 0
    assert np.abs(np.diff(speeds)).max() / STEP_S < 0.31


@given(st.floats(-0.5, 0.5))
def test_one_move_cannot_reach_the_table_but_the_planned_legs_do(along_m):
    edge = planar_pose(TABLE_NEAR_M, 0, 0)
    goal, base, pose = edge @ station(along_m), Base(), np.eye(4)
    for leg, speed_m_s in legs_to(inverse(edge), station(along_m)):
        move = base.move_to(inverse(pose) @ edge @ leg, speed_m_s)
        pose, speeds = roll(base, pose, 3.5)
        assert move.outcome == "arrived"
    assert speeds.max() < 0.125
    assert np.allclose(pose, goal, atol=0.002)
    hasty = Base()
    move = hasty.move_to(goal)
    assert roll(hasty, np.eye(4), 4)[0][0, 3] < goal[0, 3] - 0.04 and move.outcome == "blocked"


def test_joints_move_at_their_share_of_speed_and_stop_at_their_limits(kinematics):
    joints, (yaw,) = Joints(kinematics), kinematics.indices(["HeadYaw"])
    joints.command(["HeadYaw", "Tail"], [9.0, 1.0], 0.1, relative=False)
    joints.step(1.0)
    assert joints.targets[yaw] == pytest.approx(0.734, abs=0.001)
    joints.step(10.0)
    assert joints.targets[yaw] == pytest.approx(2.08567)
