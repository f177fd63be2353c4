"""The person's terminal, opened directly because `ros2 launch` gives nodes no standard input."""

import os
import select
import termios
from collections.abc import Sequence

import cv2
import numpy as np
from rich.color import Color
from rich.console import Console
from rich.style import Style
from rich.text import Text

from focal_core.arrays import Picture
from focal_core.errors import InputError

_MAX_PICTURE_COLUMNS = 36


class Terminal:
    def __init__(self) -> None:
        try:
            self._keys = os.open("/dev/tty", os.O_RDWR)
        except OSError:
            raise InputError("there is no terminal to type in") from None
        self._console = Console(file=os.fdopen(self._keys, "w", encoding="utf-8"))

    def say(self, text: str) -> None:
        self._console.print(Text(text), soft_wrap=True)

    def show(self, pictures: Sequence[Picture]) -> None:
        if pictures:
            self._console.print(as_text(pictures, os.get_terminal_size(self._keys).columns or 80))

    def prompt(self, text: str) -> None:
        """Drops whatever was typed before, which cannot be an answer to this."""
        termios.tcflush(self._keys, termios.TCIFLUSH)
        self._console.print(Text(text, "bold"), end=" ", soft_wrap=True)

    def read_line(self, *, timeout_s: float) -> str | None:
        """None if Enter is not pressed in time. Ctrl-D raises EOFError."""
        if not select.select([self._keys], [], [], timeout_s)[0]:
            return None
        typed = os.read(self._keys, 65536)
        if not typed:
            raise EOFError
        return typed.decode(errors="replace").strip()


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
