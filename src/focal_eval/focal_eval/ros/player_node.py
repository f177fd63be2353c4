"""The player node: a recording in the place of the driver, the arm and the teacher."""

import logging
import queue
from pathlib import Path
from typing import Any

from focal_core.ros.calls import ROUND_TIMEOUT_S, ActionCaller, ServiceCaller
from focal_core.ros.node import LATCHED, FocalNode, run_node
from focal_eval.bags.recording import Recording
from focal_eval.bags.settings import PlayerSettings
from focal_eval.ros.recorded_robot import RecordedRobot
from focal_interfaces.action import Round
from focal_interfaces.msg import Question
from focal_interfaces.srv import Answer

log = logging.getLogger(__name__)


class PlayerNode(FocalNode):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        settings = self.declare_settings(PlayerSettings)
        self._rounds = Recording(Path(settings.bag).expanduser(), settings).rounds()
        self._robot = RecordedRobot(self)
        self._round = ActionCaller(self, Round, "focal/round")
        self._answer = ServiceCaller(self, Answer, "focal/answer")
        self._questions: queue.SimpleQueue[Any] = queue.SimpleQueue()
        if settings.teacher == "auto":
            self.create_subscription(Question, "focal/question", self._questions.put, LATCHED)

    def run(self) -> None:
        count = lessons = 0
        for count, recorded in enumerate(self._rounds, 1):
            log.info("playing round %d", count)
            self._robot.recorded = recorded
            lessons += bool(self._round(timeout_s=ROUND_TIMEOUT_S, poll=self._attend).label)
        print(f"rounds: {count}, lessons: {lessons}", flush=True)

    def _attend(self) -> None:
        self.jobs.run_next(timeout_s=0)
        if not self._questions.empty() and (question := self._questions.get()).id:
            assert self._robot.recorded
            box = question.scene.objects[question.object_index].box
            self._answer(
                question_id=question.id, text=self._robot.recorded.name_of(box), timeout_s=120
            )


def main() -> None:
    run_node("player", PlayerNode)
