import socket

from focal_bringup.confinement import unused_domain
from focal_bringup.graph import (
    ReplayOptions,
    RobotOptions,
    SimOptions,
    replay_graph,
    robot_graph,
    sim_graph,
)


def parameters(graph):
    return {node.executable: node.parameters for node in graph.nodes}


def test_robot_and_simulator_run_the_same_nodes_on_separate_memories(tmp_path):
    robot = parameters(robot_graph(RobotOptions(nao_ip="pepper", profile="paper"), tmp_path))
    sim = parameters(sim_graph(SimOptions(profile="paper"), tmp_path))
    assert set(sim) - set(robot) == {"stage", "driver"} and set(robot) - set(sim) == {
        "driver_starter"
    }
    assert robot["localizer"]["detector"] == "retinanet" and not robot["localizer"]["join_depth"]
    assert sim["learner"]["memory"].endswith("sim-paper.db") and not robot["learner"]["memory"]
    assert robot["keyboard"]["start_rounds"] and not sim["keyboard"]["start_rounds"]


def test_the_password_is_no_parameter_and_a_replay_has_no_node_that_moves(tmp_path):
    options = RobotOptions(nao_ip="pepper", password="hunter2", record=str(tmp_path / "bag"))
    robot = robot_graph(options, tmp_path)
    assert "hunter2" not in str(robot.nodes) and "hunter2" in robot.environment.values()
    replay = replay_graph(ReplayOptions(bag="bag"), tmp_path)
    assert set(parameters(replay)) == {"player", "localizer", "learner"}
    assert replay.environment["ROS_DOMAIN_ID"] != "0"


def test_a_simulation_avoids_the_users_domain_and_any_in_use(monkeypatch):
    own = unused_domain()
    monkeypatch.setenv("ROS_DOMAIN_ID", str(own))
    busy = unused_domain()
    with socket.socket(type=socket.SOCK_DGRAM) as participant:
        participant.bind(("127.0.0.1", 7410 + 250 * busy))
        assert not {unused_domain() for _ in range(300)} & {0, own, busy}
