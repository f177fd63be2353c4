"""What a person means by what they type, on the keyboard or the page."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from focal_core.labels import NOT_AN_OBJECT, clean_label
from focal_core.spelling import near_miss

YES = ("yes", "y", "yeah", "yep", "right", "correct")
NO = ("no", "n", "nope", "wrong")
COMMANDS = ("skip", "undo", NOT_AN_OBJECT)
_SKIP = ("skip", "i don't know", "i do not know", "don't know", "?")
_SENTENCE = re.compile(
    r"(?:(?:yes|no)(?:, ?| (?=it|th|an? )))?(?:(?:it|this|that)(?: is|'s) |(?:these|they) are )?"
    r"(?:an? )?(?P<name>.+)"
)


@dataclass(frozen=True)
class Reply:
    kind: Literal["name", "skip", "undo", "unnamed"]
    """It is "unnamed" for a yes or no that leaves the name open."""
    name: str = ""
    meant: str | None = None
    """The known name or command that `name` nearly is. Ask before taking either."""


def understand(typed: str, guess: str, known: Collection[str]) -> Reply:
    """A name in double quotes is taken as it stands."""
    text = typed.strip()
    if not text:
        return Reply("skip")
    if len(text) > 2 and text[0] in '"\u201c' and text[-1] in '"\u201d':
        return Reply("name", clean_label(text[1:-1]))
    label = clean_label(text)
    plain = label.replace("\u2019", "'").rstrip(".!")
    if plain in _SKIP:
        return Reply("skip")
    if plain == "undo":
        return Reply("undo")
    if plain in YES and guess:
        return Reply("name", guess)
    if plain in YES or plain in NO:
        return Reply("unnamed")
    sentence = _SENTENCE.fullmatch(plain)
    if label not in known and sentence and sentence.start("name"):
        label = clean_label(label[slice(*sentence.span("name"))])
    return Reply("name", label, near_miss(label, [*known, *COMMANDS, *YES[: bool(guess)]]))
