"""The conversation in a terminal. The page may answer first; the prompt then ends by itself."""

import time
from collections.abc import Callable

from focal_core.errors import FocalError
from focal_teacher.replies import COMMANDS, NO, YES, Reply, understand
from focal_teacher.robot import OpenQuestion, Robot
from focal_teacher.terminal import Terminal

_HELP = 'Tab completes a name. You can also type "undo" or "not an object".'
_BOUNCE_S = 0.7
"""A second press of Enter within this time must not set the robot moving."""


class Dialogue:
    """With `start_rounds` the person sets each table, and says when it is ready."""

    def __init__(self, terminal: Terminal, robot: Robot, *, start_rounds: bool) -> None:
        self._terminal = terminal
        self._robot = robot
        self._start_rounds = start_rounds
        self._answered_id = ""

    def take_turn(self) -> None:
        """Deal with whatever needs the person now. Ctrl-D raises EOFError."""
        robot, need = self._robot, self._need()
        try:
            if isinstance(need, OpenQuestion):
                self._attend(need)
            elif need == "halted":
                text = f"Halted: {robot.halted}. Stand clear, then press Enter to let it move:"
                self._await_enter(text, robot.resume)
            elif need == "table":
                text = "Set the table, stand clear of the robot, and press Enter:"
                self._await_enter(text, robot.start_round)
            else:
                self._aside(self._read(until=lambda: self._need() is not None, prompt=""))
        except FocalError as error:
            self._terminal.say(f"That failed: {error}.")

    def _need(self) -> OpenQuestion | str | None:
        question = self._robot.question
        if question and question.id != self._answered_id:
            return question
        if self._robot.halted:
            return "halted"
        return "table" if self._start_rounds and self._robot.is_free else None

    def _await_enter(self, text: str, act: Callable[[], None]) -> None:
        need = self._need()
        time.sleep(_BOUNCE_S)
        if self._need() != need:
            return
        self._terminal.ask(text)
        typed = self._read(until=lambda: self._need() != need)
        if typed == "":
            act()
        else:
            self._aside(typed)

    def _aside(self, typed: str | None) -> None:
        """What is typed while no question is open."""
        if typed and understand(typed, "", ()).kind == "undo":
            self._robot.undo()
        elif typed:
            self._terminal.say('No question is open. "undo" takes back the latest lesson.')

    def _attend(self, question: OpenQuestion) -> None:
        terminal = self._terminal
        terminal.show(question.pictures)
        if not self._answered_id:
            terminal.say(_HELP)
        terminal.say(question.query.reason)
        while (now := self._robot.question) and now.id == question.id:
            offer = "Type yes, or its name" if now.query.guess else "Type its name"
            terminal.ask(f"{now.query.text} ({offer}; Enter alone skips it.)")
            try:
                if self._exchange(now):
                    self._answered_id = question.id
                    return
            except FocalError as error:
                terminal.say(f"Not learned: {error}.")
        terminal.say("That question has closed.")

    def _exchange(self, question: OpenQuestion) -> bool:
        """Returns whether the question was answered."""

        def read() -> str | None:
            return self._read(until=lambda: self._robot.question is not question)

        def understood(text: str) -> Reply:
            return understand(text, question.query.guess, self._robot.status.labels)

        typed = read()
        reply = None if typed is None else understood(typed)
        while reply and reply.meant:
            self._terminal.ask(f"I do not know {reply.name}; did you mean {reply.meant}? [Y/n]")
            typed = read()
            if typed is None:
                return False
            if typed.lower() in ("", *YES):
                reply = understood(reply.meant)
            elif typed.lower() in (*NO, reply.name):
                reply = Reply("name", reply.name)
            else:
                reply = understood(typed)
        if reply is None:
            return False
        if reply.kind == "undo":
            self._robot.undo()
        elif reply.kind == "unnamed":
            self._terminal.say("Then please tell me its name.")
        else:
            self._robot.answer(question.id, reply.name)
        return reply.kind in ("name", "skip")

    def _read(self, *, until: Callable[[], bool], prompt: str = "> ") -> str | None:
        return self._terminal.read(prompt, [*self._robot.status.labels, *COMMANDS], until)
