"""The benchmark's rows for the real localizer and learner over DDS, and for replaying them."""

import itertools
import queue
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from vision_msgs.msg import Detection2DArray

from focal_bringup.bench.commands import command_ms
from focal_bringup.bench.timing import Row, repeated, timed
from focal_bringup.bench.workload import Workload, picture
from focal_bringup.confinement import adopt, confined_environment
from focal_bringup.graph import SimOptions, sim_graph
from focal_bringup.node_spec import Graph
from focal_bringup.ros.supervisor import started
from focal_core.errors import SilenceError
from focal_core.ros.calls import ActionCaller, ServiceCaller
from focal_core.ros.guest import serving_jobs, spinning_node
from focal_core.ros.node import LATCHED, FocalNode
from focal_core.ros.to_messages import image_message
from focal_eval.ros.recorded_robot import RecordedRobot
from focal_interfaces.action import Round
from focal_interfaces.msg import Question
from focal_interfaces.srv import Answer, Recognize

_ROUNDS = 2
_SWEEP_S = 1.5
"""A real arm takes several times as long, and leaves more time for embedding."""
_LIVE_FRAMES = 30
_TIMEOUT_S = 600.0


def rows(work: Workload) -> Iterator[Row]:
    """It confines this process to loopback, as a simulation is."""
    adopt(confined_environment())
    bag = work.folder / "bag"
    options = SimOptions(profile=work.profile.name, memory=str(work.memory()), record=str(bag))
    wanted = ("localizer", "learner", "recorder")
    nodes = [one for one in sim_graph(options, work.folder).nodes if one.executable in wanted]
    with (
        started(Graph(nodes), log_level="error"),
        spinning_node() as node,
        serving_jobs(node),
    ):
        robot = RecordedRobot(node, sweep_s=_SWEEP_S)
        recognize = ServiceCaller(node, Recognize, "focal/recognize")
        call = partial(recognize, picture=image_message(picture(0)), timeout_s=_TIMEOUT_S)
        call()
        yield "ros_recognize", repeated(call)
        yield from _rounds(work, node, robot)
        yield "ros_live", _live_ms(node)
    replaying = ("replay", _lengthened(bag, work.scale), "--out", work.folder / "replayed")
    yield "replay", command_ms(*replaying)


def _rounds(work: Workload, node: FocalNode, robot: RecordedRobot) -> Iterator[Row]:
    play = ActionCaller(node, Round, "focal/round")
    answer = ServiceCaller(node, Answer, "focal/answer")
    questions: queue.SimpleQueue[tuple[float, Any]] = queue.SimpleQueue()
    asking_ms, answering_ms = [], []

    def teach() -> None:
        if not questions.empty():
            asked_at, question = questions.get()
            if question.id and robot.recorded:
                name = robot.recorded.name_of(question.scene.objects[question.object_index].box)
                asking_ms.append(1000 * (asked_at - robot.swept_at))
                answering_ms.append(
                    timed(partial(answer, question_id=question.id, text=name, timeout_s=_TIMEOUT_S))
                )

    node.between_callbacks(
        lambda: node.create_subscription(
            Question, "focal/question", lambda one: questions.put((time.monotonic(), one)), LATCHED
        )
    )
    for table in itertools.takewhile(lambda _: len(asking_ms) < _ROUNDS, work.tables()):
        robot.recorded = table
        play(timeout_s=_TIMEOUT_S, poll=teach)
    yield "ros_sweep_to_question", median(asking_ms)
    yield "ros_answer", median(answering_ms)


def _live_ms(node: FocalNode) -> float:
    """From one message of detections to the next, with cameras at 20 frames a second."""
    heard: queue.SimpleQueue[float] = queue.SimpleQueue()
    node.between_callbacks(
        lambda: node.create_subscription(
            Detection2DArray, "focal/detections", lambda _: heard.put(time.monotonic()), 10
        )
    )
    try:
        _, first, *_, last = (heard.get(timeout=_TIMEOUT_S) for _ in range(_LIVE_FRAMES + 2))
    except queue.Empty:
        raise SilenceError("the learner publishes no detections") from None
    return 1000 * (last - first) / _LIVE_FRAMES


def _lengthened(bag: Path, times: int) -> Path:
    """A split bag whose parts are all the same."""
    (file,), longer = bag.glob("*.mcap"), bag.with_name("longer")
    longer.mkdir()
    for number in range(times):
        (longer / f"part_{number}.mcap").symlink_to(file)
    return longer
