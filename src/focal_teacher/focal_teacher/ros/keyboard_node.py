"""The keyboard node: shows each question in the terminal and sends the name that is typed."""

import logging
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from focal_core.errors import FocalError, InputError
from focal_core.image_messages import picture_from
from focal_core.ros.calls import ROUND_TIMEOUT_S, ActionCaller, ServiceCaller
from focal_core.ros.node import LATCHED, FocalNode, run_node
from focal_core.settings import setting
from focal_interfaces.action import Round
from focal_interfaces.msg import Question
from focal_interfaces.srv import Answer
from focal_teacher.terminal import Terminal

log = logging.getLogger(__name__)
_POLL_S = 0.1


@dataclass(frozen=True)
class KeyboardSettings:
    start_rounds: bool = setting(False, "Whether Enter starts a round, once a person set the table")


class KeyboardNode(FocalNode):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._settings = self.declare_settings(KeyboardSettings)
        self._question: Any = Question()
        self._done_id = ""
        self._answer = ServiceCaller(self, Answer, "focal/answer")
        self._round = ActionCaller(self, Round, "focal/round")
        self.create_subscription(Question, "focal/question", self._on_question, LATCHED)

    def run(self) -> None:
        try:
            terminal = Terminal()
        except InputError as error:
            self._explain_for_ever(str(error))
            return
        with suppress(EOFError):
            while True:
                if self._settings.start_rounds:
                    self._offer_round(terminal)
                else:
                    self._attend(terminal)
                    time.sleep(_POLL_S)

    def _offer_round(self, terminal: Terminal) -> None:
        self._round.await_server()
        terminal.prompt("Set the table, stand clear of the robot, and press Enter:")
        while terminal.read_line(timeout_s=_POLL_S) is None:
            if self._attend(terminal):
                return
        try:
            self._round(timeout_s=ROUND_TIMEOUT_S, poll=lambda: self._attend(terminal))
        except FocalError as error:
            log.error("%s", error)

    def _attend(self, terminal: Terminal) -> bool:
        """Deal with the open question. Returns whether there was a new one."""
        question = self._take_question()
        if question is None:
            return False
        terminal.show([picture_from(picture) for picture in question.pictures])
        prompt = f"{question.text} (Type its name; Enter alone skips it.)"
        terminal.prompt(prompt)
        while self._question.id == question.id:
            text = terminal.read_line(timeout_s=_POLL_S)
            if text is None:
                continue
            try:
                self._answer(question_id=question.id, text=text, timeout_s=120)
                return True
            except FocalError as error:
                terminal.say(f"Not learned: {error}.")
                terminal.prompt(prompt)
        terminal.say("\nThat question has closed.")
        return True

    def _explain_for_ever(self, problem: str) -> None:
        log.warning("%s; in one, run: ros2 run focal_teacher keyboard", problem)
        if self._settings.start_rounds:
            log.info(
                "to start a round: ros2 action send_goal %s focal_interfaces/action/Round {}",
                self.resolve_topic_name("focal/round"),
            )
        while True:
            if question := self._take_question():
                log.info(
                    "%s To answer: ros2 service call %s focal_interfaces/srv/Answer "
                    "\"{question_id: '%s', text: NAME}\"",
                    question.text,
                    self.resolve_service_name("focal/answer"),
                    question.id,
                )
            time.sleep(_POLL_S)

    def _take_question(self) -> Any:
        question = self._question
        if question.id in ("", self._done_id):
            return None
        self._done_id = question.id
        return question

    def _on_question(self, question: Any) -> None:
        self._question = question


def main() -> None:
    run_node("keyboard", KeyboardNode)
