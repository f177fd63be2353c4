"""The stage node: runs Gazebo, sets each table, starts its round and scores it.

It alone knows the ground truth, so it is also the automatic teacher.
"""

import itertools
import logging
import queue
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from std_msgs.msg import String

from focal_core.boxes import FOUND_IOU
from focal_core.errors import FocalError
from focal_core.frames import Capture
from focal_core.messages import capture_from, scene_from, stamp_ns_from
from focal_core.ros.calls import ROUND_TIMEOUT_S, ActionCaller, ServiceCaller
from focal_core.ros.node import LATCHED, FocalNode, run_node
from focal_core.view_folders import save_view
from focal_interfaces.action import Round
from focal_interfaces.msg import Name, Question
from focal_interfaces.srv import Answer
from focal_sim.catalogue import load_objects
from focal_sim.gazebo_server import GazeboServer, running_gazebo
from focal_sim.household import household_objects
from focal_sim.layout import Placed, tables
from focal_sim.report import Glance, Report, RoundRecord
from focal_sim.ros.truth_topics import TruthTopics
from focal_sim.scoring import identify, score_sweep, true_boxes
from focal_sim.settings import StageSettings
from focal_sim.world import World

log = logging.getLogger(__name__)
_MEANT_IOU = 0.1
"""A teacher names the object in a box even if the box fits it badly."""
_UNATTENDED_S = 60.0
"""How long an automatic run waits for someone to release a halted robot."""


class StageNode(FocalNode):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._settings = settings = self.declare_settings(StageSettings)
        self._objects = (
            load_objects(Path(settings.objects).expanduser())
            if settings.objects
            else household_objects()
        )
        self._report = Report(Path(settings.report).expanduser() if settings.report else None)
        self._truth = TruthTopics(self)
        self._round = ActionCaller(self, Round, "focal/round")
        self._answer = ServiceCaller(self, Answer, "focal/answer")
        self._questions: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._names = self.create_publisher(Name, "focal/names", 100)
        self._halted = ""
        self.create_subscription(String, "focal/halted", self._on_halted, LATCHED)
        if settings.teacher == "auto":
            self.create_subscription(Question, "focal/question", self._questions.put, LATCHED)

    def run(self) -> None:
        settings = self._settings
        rows = tables(self._objects, np.random.default_rng([settings.seed, 3]))
        with tempfile.TemporaryDirectory(prefix="focal-") as folder:
            world = World(Path(folder), np.random.default_rng([settings.seed, 4]))
            log.info("starting Gazebo")
            with running_gazebo(world.write(), gui=settings.gui) as gazebo:
                for number, row in enumerate(itertools.islice(rows, settings.rounds or None), 1):
                    gazebo.replace_setting(world.setting(row))
                    log.info("table %d is set", number)
                    while settings.robot_only:
                        gazebo.check()
                        time.sleep(0.5)
                    self._report.add(self._play(gazebo, row, number))
        print(self._report.summary(), flush=True)

    def _play(self, gazebo: GazeboServer, row: list[Placed], number: int) -> RoundRecord:
        def attend() -> None:
            gazebo.check()
            if not self._questions.empty():
                self._teach(self._questions.get(), row)

        contact_steps = self._truth.contact_steps
        result, seconds = self._finish_round(attend)
        self._publish_names(result.scene, row)
        found = self._identify(result.scene, row, FOUND_IOU)
        meant = self._identify(result.scene, row, _MEANT_IOU)
        captures = [capture_from(capture) for capture in result.captures]
        if self._settings.save_views:
            self._save_views(result.scene, captures, meant, number)
        scores = [
            score_sweep(capture, meant.get(capture.object_index), self._truth.camera_to_world)
            for capture in captures
        ]
        names = {placed: result.recognitions[index].label for index, placed in meant.items()}
        return RoundRecord(
            on_table=len(row),
            found=len(found),
            sweeps=sum(score.views > 0 for score in scores),
            views=sum(score.views for score in scores),
            label=result.label or None,
            seconds=round(seconds, 2),
            false_objects=len(result.scene.objects) - len(found),
            contacts=self._truth.contact_steps - contact_steps,
            objects=[
                Glance(
                    one.thing.name, one.thing.label, one in found.values(), names.get(one) or None
                )
                for one in row
            ],
            captures=scores,
        )

    def _finish_round(self, attend: Callable[[], None]) -> tuple[Any, float]:
        """A round that is halted, or finds the learner busy, is started again when it can be."""
        while True:
            self._round.await_server()
            start = time.monotonic()
            try:
                result = self._round(timeout_s=ROUND_TIMEOUT_S, poll=attend)
                return result, time.monotonic() - start
            except FocalError as error:
                if not str(error).startswith(("halted", "focal/round is busy")):
                    raise
                deadline = time.monotonic() + _UNATTENDED_S
                time.sleep(0.3)
                while self._halted:
                    attend()
                    if self._settings.teacher == "auto" and time.monotonic() > deadline:
                        raise
                    time.sleep(0.1)

    def _on_halted(self, reason: Any) -> None:
        self._halted = reason.data

    def _publish_names(self, scene: Any, row: list[Placed]) -> None:
        """For a recording. A person's names are the only ones in a run that a person teaches."""
        stamp_ns = stamp_ns_from(scene.header)
        boxes = true_boxes(row, self._truth.camera_to_world(stamp_ns))
        for placed, box in zip(row, boxes, strict=True):
            text = placed.thing.label if self._settings.teacher == "auto" else ""
            self._names.publish(
                Name(
                    scene_stamp_ns=stamp_ns,
                    box=box.astype("float32"),
                    text=text,
                    object=placed.thing.name,
                )
            )

    def _teach(self, question: Any, row: list[Placed]) -> None:
        if question.id:
            placed = self._identify(question.scene, row, _MEANT_IOU).get(question.object_index)
            text = placed.thing.label if placed else ""
            self._answer(question_id=question.id, text=text, timeout_s=120)

    def _identify(self, scene: Any, row: list[Placed], min_iou: float) -> dict[int, Placed]:
        head_to_world = self._truth.camera_to_world(stamp_ns_from(scene.header))
        return identify(scene_from(scene), row, head_to_world, min_iou=min_iou)

    def _save_views(
        self, scene: Any, captures: list[Capture], meant: dict[int, Placed], number: int
    ) -> None:
        root, run = (
            Path(self._settings.save_views).expanduser(),
            f"{self._settings.seed}_{number:03}",
        )
        objects = scene_from(scene).objects
        for index, placed in meant.items():
            label, name = placed.thing.label, placed.thing.name
            save_view(root / "glance", label, name, run, objects[index].crop)
            views = [view for one in captures if one.object_index == index for view in one.views]
            for count, view in enumerate(views):
                save_view(root / view.camera, label, name, f"{run}_{count:02}", view.picture)


def main() -> None:
    run_node("stage", StageNode)
