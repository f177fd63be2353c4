"""The real learner, page, keyboard and voice nodes, with drawings in the place of a robot."""

import json
import os
import queue
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pexpect
import pytest
from diagnostic_msgs.msg import DiagnosticArray
from playwright.sync_api import expect
from rcl_interfaces.srv import DescribeParameters
from sensor_msgs.msg import Image
from std_msgs.msg import String
from support.browser import AWKWARD_NAMES, PHONE, chromium, press, tiles, visiting
from support.commands import focal
from support.drawn_robot import drawn_robot
from support.pictures import drawing
from support.ros import eventually
from vision_msgs.msg import Detection2DArray
from visualization_msgs.msg import MarkerArray

from focal_bringup.confinement import unused_port
from focal_bringup.node_spec import Graph, NodeSpec
from focal_bringup.ros.supervisor import started
from focal_core.errors import FocalError
from focal_core.ros.calls import ActionCaller, ServiceCaller
from focal_core.ros.guest import spinning_node
from focal_core.ros.node import LATCHED
from focal_core.ros.prompt_calls import PromptCaller
from focal_core.ros.to_messages import image_message
from focal_interfaces.action import Round
from focal_interfaces.msg import Name, RoundStart
from focal_interfaces.srv import Correct, Recognize
from focal_learner.profiles import PROFILES
from focal_teacher.ros.robot_link import RobotLink


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    path, port = tmp_path_factory.mktemp("nodes") / "m.db", unused_port()
    nodes = [
        NodeSpec("focal_learner", "learner", {"memory": str(path), "live_rate_hz": 5.0}),
        NodeSpec("focal_teacher", "page", {"page_port": port, "start_rounds": True}),
        NodeSpec("focal_teacher", "voice", {"voice": "pepper"}),
    ]
    with (
        started(Graph(nodes)),
        spinning_node() as node,
        drawn_robot(node) as robot,
        ThreadPoolExecutor() as threads,
    ):
        play = ActionCaller(node, Round, "focal/round")
        lab = SimpleNamespace(
            node=node,
            robot=robot,
            link=RobotLink(node),
            memory=PROFILES["default"].memory(path),
            address=f"http://127.0.0.1:{port}/",
            play=lambda: threads.submit(play, timeout_s=60),
            names=[],
            starts=[],
            speech=[],
        )
        node.create_subscription(Name, "focal/names", lab.names.append, 100)
        node.create_subscription(RoundStart, "focal/rounds", lab.starts.append, 100)
        node.create_subscription(String, "speech", lambda x: lab.speech.append(x.data), 100)
        eventually(lambda: lab.link.is_free, timeout_s=120)
        yield lab


@pytest.fixture
def lab(running):
    for label in running.memory.classes():
        running.memory.forget(label)
    eventually(lambda: running.link.is_free and not running.link.status.labels)
    running.names.clear()
    return running


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def teach(lab, kind, name):
    lab.robot.set_table(kind)
    playing = lab.play()
    lab.link.answer(eventually(lambda: lab.link.question).id, name)
    playing.result()
    eventually(lambda: lab.link.question is None and lab.link.is_free)


def card(page, place):
    return page.locator("#objects li").nth(place)


def test_a_question_is_answered_undone_asked_again_and_renamed(lab, browser):
    lab.robot.set_table("target")
    with visiting(browser, lab.address, PHONE) as page:
        press(page, "Look at the table")
        expect(page.locator("#question-text")).to_have_text("What is this?")
        expect(page.locator("#reason")).to_have_text("I have not learned anything yet.")
        expect(page.locator("#views img")).to_have_count(2)
        page.fill("#name", "It's a Dartboard")
        press(page, "Teach")
        expect(page.locator(".box")).to_contain_text("dartboard")
        assert lab.memory.classes() == {"dartboard": 1}

        press(page, "Undo")
        expect(page.locator(".box")).to_have_text("?")
        assert not lab.memory.classes()
        press(page, "Look at the table")
        page.fill("#name", "target")
        press(page, "Teach")

        tiles(page).click()
        page.fill("#new-name", "Bull's eye")
        press(page, "Rename")
        expect(page.locator(".box")).to_contain_text("bull's eye")
        expect(tiles(page)).to_have_text(["bull's eye"])
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    eventually(lambda: len(lab.names) == 4)
    assert [name.text for name in lab.names] == ["dartboard", "", "target", "bull's eye"]
    assert lab.names[0].scene_stamp_ns == lab.names[1].scene_stamp_ns
    assert list(lab.starts[-1].wanted) == [0]


def test_a_person_pauses_picks_and_objects(lab, browser):
    teach(lab, "target", "tree")
    with visiting(browser, lab.address) as page:
        press(page, "Pause")
        expect(page.locator("#activity")).to_have_text("Paused")
        _, chessboard, tree = lab.robot.set_table("target", "chessboard", "tree")
        playing, starts = lab.play(), len(lab.starts)
        expect(page.locator(".box")).to_have_count(3)
        assert len(lab.starts) == starts

        press(card(page, 1), "Learn this one")
        expect(page.locator("#reason")).to_contain_text("You picked it")
        first = lab.link.question or eventually(lambda: lab.link.question)
        press(card(page, 2), "Learn this one")
        eventually(lambda: lab.link.question not in (None, first))
        expect(card(page, 2)).to_contain_class("attended")
        expect(page.locator("#activity")).to_have_text("Waiting for your answer")
        page.fill("#name", "fir")
        press(page, "Teach")
        assert playing.result().label == "fir" and lab.robot.swept == [chessboard, tree]

        expect(card(page, 2)).to_contain_text("fir")
        press(card(page, 2), "That is wrong")
        expect(page.locator("#guesses button")).to_have_text(["tree"])
        press(page.locator("#guesses"), "tree")
        expect(tiles(page)).to_have_text(["tree"])
        press(page, "Carry on")
        expect(page.locator("#activity")).to_have_text("Ready")
    assert lab.memory.classes() == {"tree": 2} and lab.robot.swept == [chessboard, tree]
    assert (lab.starts[-1].sweep, list(lab.starts[-1].wanted)) == ("none", [2])


def test_after_a_stop_only_a_person_lets_it_move(lab, browser):
    lab.robot.set_table("target")
    with visiting(browser, lab.address, PHONE) as page:
        press(page, "Stop")
        expect(page.locator("#halted")).to_contain_text("someone asked for a stop")
        with pytest.raises(FocalError, match="halted"):
            lab.play().result()
        page.reload()
        expect(page.locator("#activity")).to_have_text("Halted")
        assert lab.robot.halted
        press(page, "Let it move again")
        press(page, "Look at the table")
        press(page, "Skip")
        expect(page.locator("#activity")).to_have_text("Ready")
    assert not lab.robot.halted and not lab.memory.classes()


def test_what_is_no_object_is_remembered_and_passed_over(lab):
    teach(lab, "chessboard", "That's not an object.")
    lab.robot.set_table("chessboard")
    result = lab.play().result()
    assert [one.label for one in result.recognitions] == ["not an object"] and not lab.robot.swept


def test_names_stay_text_on_the_picture_and_in_speech(lab, browser):
    teach(lab, "target", AWKWARD_NAMES[0])
    with visiting(browser, lab.address) as page:
        for old, new in pairwise(AWKWARD_NAMES):
            expect(page.locator(".box")).to_contain_text(old)
            expect(card(page, 0).locator("strong")).to_have_text(old)
            lab.speech.clear()
            PromptCaller(lab.node, Correct, "focal/rename")(label=old, new_label=new)
            expect(page.locator("#said li").last).to_contain_text(f"{old} to {new}")
            spoken = eventually(lambda: [one for one in lab.speech if "renamed" in one])
            assert not set("\\<>") & set(spoken[0])


def test_the_keyboard_converses_and_the_first_answer_wins(lab):
    teach(lab, "target", "target")
    program = "from focal_teacher.ros.keyboard_node import main; main()"
    arguments = ["-c", program, "--ros-args", "-p", "start_rounds:=true"]
    keys = pexpect.spawn(
        sys.executable, arguments, env=os.environ | {"TERM": "xterm"}, encoding="utf-8", timeout=60
    )

    def table(kind, question):
        keys.expect("Set the table")
        lab.robot.set_table(kind)
        keys.sendline("")
        keys.expect_exact(question)

    table("chessboard", "What is this?")
    keys.sendline("tagret")
    keys.expect_exact("did you mean target?")
    keys.sendline("y")
    keys.expect("Set the table")
    assert lab.memory.classes() == {"target": 2}
    keys.sendline("undo")
    eventually(lambda: lab.memory.classes() == {"target": 1})

    table("tree", "What is this?")
    keys.send("ta\t")
    keys.expect("rget")
    first = eventually(lambda: lab.link.question)
    lab.link.answer(first.id, "fir")
    keys.expect("That question has closed")
    with pytest.raises(FocalError, match="no longer open"):
        lab.link.answer(first.id, "pine")

    keys.expect("Set the table")
    lab.link.watch(True)
    (track,) = lab.robot.set_table("target")
    eventually(lambda: lab.link.sighting and lab.link.sighting.objects[0].track == track)
    lab.link.watch(False)
    lab.link.pick(track, wrong=False)
    keys.expect_exact("Is this a target?")
    assert focal("memory", "rename", "target", "aim", "--memory", lab.memory.path).returncode == 0
    keys.expect_exact("Is this an aim?")
    keys.sendline("yes")
    keys.expect("Set the table")
    assert lab.memory.classes() == {"aim": 2, "fir": 1}

    lab.link.stop()
    keys.expect("Halted: someone asked for a stop. Stand clear")
    keys.sendline("")
    keys.expect("Set the table")
    assert not lab.robot.halted
    keys.sendintr()
    keys.expect(pexpect.EOF)
    assert "Traceback" not in keys.before and keys.wait() == 0


def test_other_ros_software_can_build_on_it(lab):
    teach(lab, "target", "target")
    node, looks = lab.node, lab.robot.quick_looks
    tracks = lab.robot.set_table("target", "tree")

    def first(kind, topic, wanted=lambda _: True, qos=LATCHED):
        heard = queue.SimpleQueue()
        ear = node.between_callbacks(lambda: node.create_subscription(kind, topic, heard.put, qos))
        message = eventually(lambda: wanted(one := heard.get(timeout=60)) and one)
        node.between_callbacks(lambda: node.destroy_subscription(ear))
        return message

    def of_learner(message):
        return message.status[0].name == "focal: /learner"

    (status,) = first(DiagnosticArray, "/diagnostics", of_learner, 10).status
    assert status.level == status.OK and {x.key: x.value for x in status.values}["lessons"] == "1"
    assert lab.robot.quick_looks == looks, "nobody watches"

    found = first(Detection2DArray, "focal/detections", lambda x: len(x.detections) == 2)
    target, tree = found.detections
    assert found.header.frame_id == "CameraTop_optical_frame" and found.header.stamp.sec
    assert [one.results[0].hypothesis.class_id for one in (target, tree)] == ["target", ""]
    assert (tree.id, tree.bbox.center.position.x, tree.bbox.size_y) == (str(tracks[1]), 160, 80)
    image = first(Image, "focal/debug_image")
    pixels = np.reshape(image.data, (240, 320, 3))
    assert image.header.frame_id == found.header.frame_id
    assert tuple(pixels[140, 20]) != tuple(pixels[140, 120]) != tuple(pixels[140, 10])
    markers = first(MarkerArray, "focal/markers").markers
    assert [one.text.split()[0] for one in markers if one.text] == ["target", "?"]

    recognize = ServiceCaller(node, Recognize, "focal/recognize")
    picture = image_message(np.asarray(drawing("target", 7)))
    assert recognize(picture=picture, timeout_s=60).recognition.label == "target"
    with pytest.raises(FocalError, match="encoding"):
        recognize(timeout_s=60)
    describe = PromptCaller(node, DescribeParameters, "learner/describe_parameters")
    (described,) = describe(names=["answer_timeout_s"]).descriptors
    assert described.description and described.floating_point_range[0].to_value == 86400

    PromptCaller(node, Correct, "focal/relabel")(new_label="Disc")
    listed = focal("memory", "list", "--json", "--memory", lab.memory.path).stdout
    assert json.loads(listed) == {"classes": {"disc": 1}}
    with pytest.raises(FocalError, match="did you mean disc"):
        PromptCaller(node, Correct, "focal/forget")(label="dics")
    assert "forgotten" in PromptCaller(node, Correct, "focal/forget")(label="disc").message
    assert not recognize(picture=picture, timeout_s=60).recognition.best
