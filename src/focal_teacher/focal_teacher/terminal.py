"""The person's terminal, opened directly because `ros2 launch` gives nodes no standard input."""

import asyncio
import os
import termios
import tty
from collections.abc import Callable, Sequence

import cv2
import numpy as np
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.input.vt100 import Vt100Input
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.shortcuts import CompleteStyle
from rich.color import Color
from rich.console import Console
from rich.style import Style
from rich.text import Text

from focal_core.arrays import Picture
from focal_core.errors import InputError

_MAX_PICTURE_COLUMNS = 36
_POLL_S = 0.05


class Terminal:
    def __init__(self) -> None:
        try:
            self._keys = os.open("/dev/tty", os.O_RDWR)
        except OSError:
            raise InputError("there is no terminal to type in") from None
        screen = os.fdopen(self._keys, "w", encoding="utf-8")
        self._console = Console(file=screen)
        self._input = Vt100Input(os.fdopen(self._keys, encoding="utf-8", closefd=False))
        output = Vt100_Output.from_pty(screen, os.environ.get("TERM"))
        # Other nodes write here too, so the cursor's place is not worth asking for.
        output.enable_cpr = False
        self._session: PromptSession[str | None] = PromptSession(
            input=self._input, output=output, complete_style=CompleteStyle.READLINE_LIKE
        )

    def say(self, text: str) -> None:
        self._console.print(Text(text), soft_wrap=True)

    def show(self, pictures: Sequence[Picture]) -> None:
        if pictures:
            self._console.print(as_text(pictures, os.get_terminal_size(self._keys).columns or 80))

    def ask(self, text: str) -> None:
        """Drops whatever was typed before, which cannot be an answer to this."""
        termios.tcflush(self._keys, termios.TCIFLUSH)
        clear_typeahead(self._input)
        self._console.print(Text(text, "bold"), soft_wrap=True)

    def read(self, prompt: str, words: list[str], until: Callable[[], bool]) -> str | None:
        """A line, with Tab completing `words`; None if `until` holds first. Ctrl-D: EOFError."""
        app = self._session.app

        async def watch() -> None:
            # Ctrl-C must reach every node as a signal, not this one as a key.
            mode = termios.tcgetattr(self._keys)
            mode[tty.LFLAG] |= termios.ISIG
            termios.tcsetattr(self._keys, termios.TCSANOW, mode)
            while not until():
                await asyncio.sleep(_POLL_S)
            if not app.is_done:
                app.exit(result=None)

        def start() -> None:
            app.create_background_task(watch())

        completer = WordCompleter(words, ignore_case=True, sentence=True)
        line = self._session.prompt(prompt, completer=completer, pre_run=start, handle_sigint=False)
        return line and line.strip()


def as_text(pictures: Sequence[Picture], columns: int) -> Text:
    """Square pictures side by side, two pixels to a character."""
    side = max(2, min(_MAX_PICTURE_COLUMNS, columns // len(pictures) - 1) // 2 * 2)
    small = [cv2.resize(one, (side, side), interpolation=cv2.INTER_AREA) for one in pictures]
    lines = []
    for row in range(0, side, 2):
        line = Text(no_wrap=True)
        for picture in small:
            for upper, lower in np.stack(picture[row : row + 2], axis=1):
                line.append(
                    "▀", Style(color=Color.from_rgb(*upper), bgcolor=Color.from_rgb(*lower))
                )
            line.append(" ")
        lines.append(line)
    return Text("\n").join(lines)
