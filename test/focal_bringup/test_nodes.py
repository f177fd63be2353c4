"""The nodes' own interfaces, with the test in the stage's place."""

import math
import queue
import threading

import numpy as np
import psutil
import pytest
from rclpy.action import ActionClient
from sensor_msgs.msg import Image
from std_msgs.msg import String
from support.lab import running_lab
from support.ros import eventually, trigger

from focal_bringup.graph import SimOptions
from focal_bringup.node_spec import NodeSpec
from focal_core.errors import FocalError
from focal_core.pepper import STANDING
from focal_core.poses import planar_pose
from focal_core.ros.calls import ActionCaller, ServiceCaller
from focal_core.ros.node import LATCHED
from focal_interfaces.action import Round, Sweep
from focal_interfaces.msg import Question
from focal_interfaces.srv import Answer
from focal_learner.profiles import PROFILES
from pepper_capture.motion import Motion


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    voice = NodeSpec("focal_teacher", "voice", {"voice": "pepper"})
    names = ["driver", "arm_sweep", "localizer", "learner"]
    with running_lab(folder, SimOptions(teacher="auto"), names, [voice]) as lab:
        lab.memory = PROFILES["default"].memory(folder / "memory.db")
        yield lab


def test_the_cameras_have_their_real_sizes_and_nothing_listens_beyond_loopback(lab):
    lab.set_table(0.1)
    for camera, expected in [
        ("camera/front", (320, 240, "rgb8", "CameraTop_optical_frame")),
        ("camera/depth", (320, 240, "16UC1", "CameraDepth_optical_frame")),
        ("hand_camera", (640, 480, "rgb8", "hand_camera_optical_frame")),
    ]:
        images = queue.SimpleQueue()
        subscription = lab.node.create_subscription(Image, f"{camera}/image_raw", images.put, 1)
        first, second = images.get(timeout=60), images.get(timeout=60)
        lab.node.between_callbacks(lambda one=subscription: lab.node.destroy_subscription(one))
        assert (first.width, first.height, first.encoding, first.header.frame_id) == expected
        assert first.data != second.data
    for process in lab.processes[1:]:
        sockets = eventually(psutil.Process(process.pid).net_connections)
        assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}


def test_an_object_out_of_reach_is_learned_and_only_by_its_own_answer(lab):
    lab.set_table(0.55)
    questions, speech, results = queue.SimpleQueue(), queue.SimpleQueue(), []
    lab.node.create_subscription(Question, "focal/question", questions.put, LATCHED)
    lab.node.create_subscription(String, "speech", speech.put, 10)
    answer = ServiceCaller(lab.node, Answer, "focal/answer")
    play = ActionCaller(lab.node, Round, "focal/round")
    playing = threading.Thread(target=lambda: results.append(play(timeout_s=200)))
    playing.start()
    question = eventually(lambda: (one := questions.get(timeout=200)).id and one)
    with pytest.raises(FocalError, match="no longer open"):
        answer(question_id="an earlier one", text="cup", timeout_s=30)
    assert answer(question_id=question.id, text=r"\vol=0\Mug", timeout_s=30).label == r"\vol=0\mug"
    assert lab.memory.classes() == {r"\vol=0\mug": 1}
    with pytest.raises(FocalError, match="no longer open"):
        answer(question_id=question.id, text="cup", timeout_s=30)
    playing.join()
    assert [capture.out_of_reach for capture in results[0].captures] == [
        "the arm finds no clear arc around it"
    ]
    said = [speech.get(timeout=30).data for _ in range(3)]
    assert said[1] == "What is this?" and "mug" in said[2] and "\\" not in said[2]


def test_a_cancelled_sweep_halts_and_the_next_errand_leaves_safely(lab):
    lab.set_table(0.1)
    lab.look(timeout_s=120)
    scene = lab.locate(timeout_s=120).scene
    client, feedback = ActionClient(lab.node, Sweep, "focal/sweep"), []
    assert client.wait_for_server(60)
    goal, safely = Sweep.Goal(scene=scene), lab.node.between_callbacks
    sent = safely(lambda: client.send_goal_async(goal, lambda x: feedback.append(x.feedback)))
    eventually(lambda: feedback and feedback[-1].views >= 3, timeout_s=120)
    safely(sent.result().cancel_goal_async)
    result = eventually(safely(sent.result().get_result_async).result).result
    assert result.error == "cancelled" and feedback[-1].views < 14
    assert [one.stage for one in feedback[:4]] == ["planning", "driving", "reaching", "capturing"]
    standing = lab.kinematics.configuration(STANDING | {"HeadPitch": 0.36})
    assert np.abs(lab.robot.read().configuration - standing).max() > 0.5

    trigger(lab.node, "focal/resume")()
    lab.look(scene=[scene], timeout_s=120)
    body = lab.robot.read()
    assert np.allclose(body.configuration, standing, atol=0.05)
    assert math.hypot(*body.base_to_odom[:2, 3]) < 0.05 and lab.truth.contact_steps == 0


def test_the_base_stops_short_and_gazebo_feels_a_hand_on_the_table(lab):
    lab.set_table(0.5)
    motion = Motion(lab.robot, lab.kinematics, lambda: None)
    assert not motion.drive(planar_pose(1.0, 0, 0), 0.35)
    assert lab.truth.contact_steps == 0
    pressing = {"HipPitch": -1.0, "RShoulderPitch": -0.2, "RElbowRoll": 0.05}
    lab.robot.set_angles(list(pressing), np.array(list(pressing.values())), 0.2)
    assert eventually(lambda: lab.truth.contact_steps) > 0
