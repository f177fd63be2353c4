"""Every way of stopping, and every fault, on the robot in Gazebo."""

import signal
import time
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import numpy as np
import pytest
from nav_msgs.msg import Odometry
from rclpy.action import ActionClient
from std_msgs.msg import String
from support.lab import running_lab
from support.ros import eventually, trigger

from focal_bringup.graph import SimOptions
from focal_bringup.node_spec import Graph
from focal_bringup.ros.supervisor import started
from focal_core.errors import FocalError
from focal_core.messages import stamp_ns_from
from focal_core.pepper import BASE_ACCELERATION_M_S2, BASE_SPEED_M_S, STANDING
from focal_core.ros.calls import ActionCaller
from focal_core.ros.node import LATCHED
from focal_core.ros.to_messages import scene_message
from focal_core.scene import Scene, Table
from focal_interfaces.action import Look, Sweep
from focal_sim.room import TABLE_NEAR_M
from focal_sim.ros.truth_topics import FAULT_TOPIC

BRAKING_WITHIN_S = 0.2
RUN_M = 1.2


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with running_lab(folder, SimOptions(), ["driver", "localizer"]) as lab, ExitStack() as stack:
        node, lab.odometry, lab.halted, lab.arm = lab.node, [], [], None
        faults = node.create_publisher(String, FAULT_TOPIC, 10)
        node.create_subscription(Odometry, "odom", lab.odometry.append, 10)
        node.create_subscription(
            String, "focal/halted", lambda x: lab.halted.append(x.data), LATCHED
        )
        eventually(faults.get_subscription_count)
        lab.break_with = lambda fault: faults.publish(String(data=fault))
        lab.stop, lab.resume = trigger(node, "focal/stop"), trigger(node, "focal/resume")
        lab.looks = ActionClient(node, Look, "focal/look")
        lab.sweeps = ActionClient(node, Sweep, "focal/sweep")
        lab.sweep = ActionCaller(node, Sweep, "focal/sweep")
        lab.start_arm = lambda: stack.enter_context(started(Graph([lab.specs["arm_sweep"]])))[0]
        lab.set_table(0.08)
        yield lab


@pytest.fixture(autouse=True)
def sound_robot(lab):
    lab.break_with("")
    if lab.arm is None or lab.arm.poll() is not None:
        eventually(lambda: not lab.looks.server_is_ready())
        lab.halted.clear()
        lab.arm = lab.start_arm()
        eventually(lambda: lab.halted)
    lab.resume()
    eventually(lambda: not lab.halted[-1] and lab.robot.is_heard())


def speed(message):
    velocity = message.twist.twist.linear
    return np.hypot(velocity.x, velocity.y)


def lookout_at(y_m):
    """A scene whose lookout is that far to the side of where the robot started."""
    table = Table(np.array([TABLE_NEAR_M, y_m, 0.7]), np.array([1.0, 0, 0]), True)
    return scene_message(Scene(table), 1)


def send(lab, client, goal, feedback=None):
    assert client.wait_for_server(60)
    return eventually(
        lab.node.between_callbacks(lambda: client.send_goal_async(goal, feedback)).result
    )


def error_of(lab, handle):
    return eventually(lab.node.between_callbacks(handle.get_result_async).result).result.error


def at_rest(lab):
    return eventually(lambda: max(map(speed, lab.odometry[-4:])) < 0.002)


@contextmanager
def cruising(lab):
    """Along the table at full speed. Afterwards `braked_s` tells how late the braking began."""
    y_m = lab.robot.read().base_to_odom[1, 3]
    run = SimpleNamespace(goal_m=y_m - np.copysign(RUN_M, y_m))
    run.handle = send(lab, lab.looks, Look.Goal(scene=[lookout_at(run.goal_m)]))
    eventually(lambda: speed(lab.odometry[-1]) > BASE_SPEED_M_S - 0.005)
    start_ns, first = time.time_ns(), len(lab.odometry)
    yield run
    at_rest(lab)
    # The speed falls along a straight line, which any sample on it traces back to its start.
    slower = next(one for one in lab.odometry[first:] if speed(one) < BASE_SPEED_M_S - 0.03)
    fell_s = (BASE_SPEED_M_S - speed(slower)) / BASE_ACCELERATION_M_S2
    run.braked_s = (stamp_ns_from(slower.header) - start_ns) / 1e9 - fell_s
    print(f"braking began after {run.braked_s:.3f} s")


def assert_latched(lab, reason):
    assert reason in eventually(lambda: lab.halted[-1])
    lab.break_with("")
    before = eventually(lambda: lab.robot.is_heard() and lab.robot.read())
    with pytest.raises(FocalError, match=f"^halted: .*{reason}"):
        lab.look(scene=[lookout_at(0.5)], timeout_s=60)
    assert np.allclose(lab.robot.read().base_to_odom, before.base_to_odom, atol=0.002)


@pytest.mark.parametrize(
    ("way", "reason"),
    [("stop", "asked for a stop"), ("cancel", "cut short"), ("silence", "joint_states is silent")],
)
def test_the_base_brakes_at_once_and_stays_until_released(lab, way, reason):
    with cruising(lab) as run:
        if way == "stop":
            lab.stop()
        elif way == "cancel":
            lab.node.between_callbacks(run.handle.cancel_goal_async)
        else:
            lab.break_with("silent_joints")
    assert run.braked_s < BRAKING_WITHIN_S and error_of(lab, run.handle)
    assert_latched(lab, reason)


def test_a_hiccup_of_the_network_only_pauses_the_base(lab):
    with cruising(lab) as run:
        lab.break_with("silent_joints")
        eventually(lambda: speed(lab.odometry[-1]) < BASE_SPEED_M_S - 0.03)
        lab.break_with("")
        assert not error_of(lab, run.handle)
    assert lab.robot.read().base_to_odom[1, 3] == pytest.approx(run.goal_m, abs=0.02)


def test_a_base_that_veers_is_halted(lab):
    lab.look(scene=[lookout_at(0)], timeout_s=60)
    lab.break_with("veering_base")
    first = len(lab.odometry)
    backwards = lookout_at(0)
    backwards.table[0].edge_point.x -= 1.5
    with pytest.raises(FocalError, match="left its course"):
        lab.look(scene=[backwards], timeout_s=60)
    at_rest(lab)
    samples = lab.odometry[first:]
    astray = next(one for one in samples if abs(one.pose.pose.position.y) > 0.08)
    fastest = max(samples, key=lambda one: round(-one.twist.twist.linear.x, 3))
    assert stamp_ns_from(fastest.header) - stamp_ns_from(astray.header) < BRAKING_WITHIN_S * 1e9
    assert lab.robot.read().base_to_odom[0, 3] > -0.7
    assert_latched(lab, "left its course")


def test_a_base_that_does_not_move_is_halted(lab):
    lab.break_with("stuck_base")
    with pytest.raises(FocalError, match="base does not follow"):
        lab.look(scene=[lookout_at(0.9)], timeout_s=60)
    assert_latched(lab, "base does not follow")


def table_scene(lab):
    lab.look(scene=[lookout_at(0)], timeout_s=60)
    return lab.locate(timeout_s=60).scene


@pytest.mark.parametrize(
    ("fault", "why"),
    [("blocked_base", "stopped short"), ("slowed_arm", "slowed the arm"), ("hot_arm", "70 °C")],
)
def test_what_is_no_fault_means_retreat_and_the_head_camera(lab, fault, why):
    scene = table_scene(lab)
    lab.break_with(fault)
    capture = lab.sweep(scene=scene, timeout_s=120).capture
    assert why in capture.out_of_reach and not lab.halted[-1]
    assert sum(view.camera == "hand" for view in capture.views) < 14
    assert fault == "blocked_base" or capture.views[-1].camera == "head"
    arm = lab.kinematics.indices(list(STANDING))
    assert np.allclose(lab.robot.read().configuration[arm], list(STANDING.values()), atol=0.05)
    assert lab.truth.contact_steps == 0


def reaching(lab):
    """A sweep whose arm is on its way out."""
    stages, (shoulder,) = [], lab.kinematics.indices(["RShoulderPitch"])
    goal = Sweep.Goal(scene=table_scene(lab))
    handle = send(lab, lab.sweeps, goal, lambda told: stages.append(told.feedback.stage))
    eventually(lambda: "reaching" in stages)
    start = lab.robot.read().configuration[shoulder]
    eventually(lambda: abs(lab.robot.read().configuration[shoulder] - start) > 0.1)
    return handle


def travel_rad(lab, act):
    """How far the joints go on after an act."""
    before = lab.robot.read().configuration
    act()
    settled = len(lab.odometry) + 15
    eventually(lambda: len(lab.odometry) > settled)
    return np.abs(lab.robot.read().configuration - before).max()


# At its top speed of 1.3 rad/s, a joint goes 0.26 rad in 0.2 s.
@pytest.mark.parametrize(("way", "reason"), [("stop", "a stop"), ("stuck_joint", "RElbowRoll")])
def test_the_arm_halts_and_leaves_safely_once_released(lab, way, reason):
    handle = reaching(lab)
    if way == "stop":
        assert travel_rad(lab, lab.stop) < 0.26
    else:
        lab.break_with(way)
    assert reason in error_of(lab, handle)
    assert travel_rad(lab, lambda: assert_latched(lab, reason)) < 0.2
    lab.resume()
    lab.look(scene=[lookout_at(0)], timeout_s=60)
    assert lab.truth.contact_steps == 0


def test_ctrl_c_brakes_the_base(lab):
    with cruising(lab) as run:
        lab.arm.send_signal(signal.SIGINT)
    assert run.braked_s < BRAKING_WITHIN_S and lab.arm.wait(20) == 0


def test_after_a_kill_the_base_ends_its_move(lab):
    with cruising(lab) as run:
        lab.arm.kill()
    assert lab.robot.read().base_to_odom[1, 3] == pytest.approx(run.goal_m, abs=0.02)


def test_after_a_kill_the_arm_ends_its_step(lab):
    reaching(lab)
    assert travel_rad(lab, lab.arm.kill) < 0.26


def test_its_successor_finds_the_arm_out_and_touches_nothing(lab):
    lab.look(timeout_s=60)
    scene = lab.locate(timeout_s=60).scene
    with pytest.raises(FocalError, match="no safe way to tuck"):
        lab.look(scene=[scene], timeout_s=60)
    assert lab.truth.contact_steps == 0
