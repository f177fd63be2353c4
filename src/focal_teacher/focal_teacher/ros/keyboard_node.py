"""The keyboard node: holds the conversation in a terminal."""

import logging
from contextlib import closing, suppress
from dataclasses import dataclass

from focal_core.errors import InputError
from focal_core.ros.node import FocalNode, run_node
from focal_core.settings import setting
from focal_teacher.dialogue import Dialogue
from focal_teacher.ros.robot_link import RobotLink
from focal_teacher.terminal import Terminal

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class KeyboardSettings:
    start_rounds: bool = setting(False, "Whether Enter starts a round, once a person set the table")


class KeyboardNode(FocalNode):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._settings = self.declare_settings(KeyboardSettings)
        self._robot = RobotLink(self)

    def run(self) -> None:
        try:
            terminal = Terminal()
        except InputError as error:
            self._explain_for_ever(str(error))
            return
        self._robot.await_learner()
        dialogue = Dialogue(terminal, self._robot, start_rounds=self._settings.start_rounds)
        with closing(self._robot), suppress(EOFError):
            while True:
                dialogue.take_turn()

    def _explain_for_ever(self, problem: str) -> None:
        log.warning("%s; use the page, or in one run: ros2 run focal_teacher keyboard", problem)
        if self._settings.start_rounds:
            log.info(
                "to start a round: ros2 action send_goal %s focal_interfaces/action/Round {}",
                self.resolve_topic_name("focal/round"),
            )
        told = None
        while True:
            question = self._robot.question
            if question and question is not told:
                log.info(
                    "%s To answer: ros2 service call %s focal_interfaces/srv/Answer "
                    "\"{question_id: '%s', text: NAME}\"",
                    question.query.text,
                    self.resolve_service_name("focal/answer"),
                    question.id,
                )
            told = question
            self._robot.changed.wait(1.0)
            self._robot.changed.clear()


def main() -> None:
    run_node("keyboard", KeyboardNode)
