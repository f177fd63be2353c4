"""The real localizer and learner, killed and started again at each stage of a round."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from std_msgs.msg import String
from support.commands import focal
from support.pictures import drawing
from support.ros import eventually

from focal_bringup.bench.workload import Workload
from focal_bringup.confinement import unused_domain
from focal_bringup.node_spec import Graph, NodeSpec
from focal_bringup.ros.supervisor import started
from focal_core.errors import FocalError
from focal_core.ros.calls import ActionCaller, ServiceCaller
from focal_core.ros.guest import serving_jobs, spinning_node
from focal_core.ros.node import LATCHED
from focal_eval.ros.recorded_robot import RecordedRobot
from focal_interfaces.action import Round
from focal_interfaces.msg import Question, Status
from focal_interfaces.srv import Answer
from focal_learner.profiles import PROFILES
from focal_perception.settings import SETTINGS_TOPIC


@pytest.fixture(scope="module")
def own_domain():
    """Killed nodes linger in theirs."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROS_DOMAIN_ID", str(unused_domain()))
        yield


@pytest.fixture(scope="module")
def lab(own_domain, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    memory = PROFILES["default"].memory(folder / "m.db")
    specs = {
        "localizer": NodeSpec("focal_perception", "localizer", {}),
        "learner": NodeSpec("focal_learner", "learner", {"memory": str(memory.path)}),
    }
    with (
        ThreadPoolExecutor(8) as rounds,
        spinning_node() as node,
        serving_jobs(node),
        ExitStack() as stack,
    ):
        lab = SimpleNamespace(memory=memory, processes={}, question=None, status=None)
        lab.robot, tables = (
            RecordedRobot(node, sweep_s=1),
            Workload(PROFILES["default"], folder, 0).tables(),
        )
        lab.answer = ServiceCaller(node, Answer, "focal/answer")
        for name, kind in (("question", Question), ("status", Status)):
            node.create_subscription(
                kind, f"focal/{name}", lambda x, name=name: setattr(lab, name, x), LATCHED
            )

        node.create_subscription(String, SETTINGS_TOPIC, (localizers := []).append, LATCHED)

        def restart(name):
            localizers.clear()
            if name in lab.processes:
                lab.processes[name].kill()
                lab.processes[name].wait()
            (lab.processes[name],) = stack.enter_context(started(Graph([specs[name]])))
            if name == "learner":
                lab.status = None
                eventually(lambda: lab.status and lab.status.activity == "idle")
            else:
                eventually(lambda: localizers)

        def start_round():
            lab.robot.recorded = next(tables)
            return rounds.submit(ActionCaller(node, Round, "focal/round"), timeout_s=120)

        lab.restart, lab.start_round = restart, start_round
        restart("localizer")
        restart("learner")
        yield lab


def await_activity(lab, activity):
    eventually(lambda: lab.status.activity == activity)


def answer(lab, name):
    question = eventually(lambda: lab.question.id and lab.question)
    return lab.answer(question_id=question.id, text=name, timeout_s=60).label


def assert_a_round_teaches(lab, name):
    """It forgets the name again, since the blocks look alike and would raise no more questions."""
    playing = lab.start_round()
    assert answer(lab, name) == playing.result().label == name
    assert lab.memory.forget(name) == 1


def test_the_robots_clock_jumps_back_in_the_middle_of_a_look(lab):
    playing = lab.start_round()
    eventually(lab.robot.is_watched)
    lab.robot.now_ns = lambda: time.time_ns() - 3600 * 10**9
    assert answer(lab, "") == playing.result().label == ""
    assert_a_round_teaches(lab, "cup")


def test_a_lesson_that_cannot_be_stored_leaves_its_question_open(lab):
    playing = lab.start_round()
    await_activity(lab, "asking")
    sound = lab.memory.path.read_bytes()
    lab.memory.path.write_bytes(sound[:-1])
    with pytest.raises(FocalError, match="cut short"):
        answer(lab, "pen")
    lab.memory.path.write_bytes(sound)
    assert answer(lab, "pen") == playing.result().label
    assert lab.memory.forget("pen") == 1


def test_the_command_line_teaches_while_the_robot_asks(lab, tmp_path):
    drawing("tree", 0).save(photo := tmp_path / "tree.png")
    playing = lab.start_round()
    await_activity(lab, "asking")
    assert focal("teach", "tree", photo, "--memory", lab.memory.path).returncode == 0
    assert answer(lab, "block") == playing.result().label
    eventually(lambda: lab.status.labels == ["block", "tree"])
    assert lab.memory.classes() == {"block": 1, "tree": 1}
    assert lab.memory.forget("block") == lab.memory.forget("tree")


def test_a_learner_killed_at_any_stage_is_missed_and_its_successor_carries_on(lab):
    cut_short = []
    for stage in ("looking", "capturing", "asking"):
        cut_short.append(lab.start_round())
        await_activity(lab, stage)
        stale = stage == "asking" and eventually(lambda: lab.question.id)
        lab.restart("learner")
    eventually(lambda: not lab.question.id)
    with pytest.raises(FocalError, match="no longer open"):
        lab.answer(question_id=stale, text="too late", timeout_s=60)

    lab.start_round()
    assert answer(lab, "kept") == "kept"
    lab.restart("learner")
    eventually(lambda: lab.status.labels == ["kept"])
    assert lab.memory.forget("kept") == 1
    assert_a_round_teaches(lab, "next")
    for playing in cut_short:
        with pytest.raises(FocalError, match="focal/round has gone"):
            playing.result()


def test_a_localizer_killed_while_it_looks_ends_that_round_alone(lab):
    playing, recorded = lab.start_round(), lab.robot.recorded
    lab.robot.recorded = None  # Without frames, it is still looking when the kill comes.
    await_activity(lab, "looking")
    eventually(lab.robot.is_watched)
    lab.restart("localizer")
    lab.robot.recorded = recorded
    with pytest.raises(FocalError, match="focal/locate has gone"):
        playing.result()
    assert_a_round_teaches(lab, "mug")


def test_a_localizer_killed_after_its_look_is_not_missed(lab):
    playing = lab.start_round()
    await_activity(lab, "capturing")
    lab.restart("localizer")
    assert answer(lab, "") == playing.result().label == ""


def test_without_a_terminal_the_keyboard_says_how_else_to_answer():
    command = [sys.executable, "-c", "from focal_teacher.ros.keyboard_node import main; main()"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as keyboard:
        line = keyboard.stderr.readline().decode()
        keyboard.terminate()
    assert "no terminal" in line and "use the page" in line


def test_a_node_that_lacks_a_package_names_it_and_the_interpreter():
    script = "import sys; sys.modules['scipy'] = None; import focal_perception.ros.localizer_node"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert "scipy" in line and sys.executable in line and done.returncode == 1
