"""What the robot says."""

import re
from collections import Counter
from collections.abc import Sequence

from focal_core.labels import NOT_AN_OBJECT
from focal_learner.method import Recognition

NO_QUESTION = "I have no question about this table."
GONE = "I no longer see the object that you picked."


def what_i_see(recognitions: Sequence[Recognition]) -> str:
    counts = Counter(one.label for one in recognitions if one.label != NOT_AN_OBJECT)
    if not counts:
        return "I see nothing on a table."
    unknown = counts.pop(None, 0)
    parts = [
        f"{label} ({count} of them)" if count > 1 else f"{label}" for label, count in counts.items()
    ]
    if not parts:
        return f"I see {counted(unknown, 'object')} that I do not know."
    rest = f" I do not know the other {counted(unknown, 'object')}." if unknown else ""
    return f"I recognise: {', '.join(parts)}.{rest}"


def offer(recognition: Recognition) -> str:
    """The name to put to a person; empty if there is no good guess."""
    return "" if recognition.label in (None, NOT_AN_OBJECT) else str(recognition.label)


def question(guess: str) -> str:
    if not guess:
        return "What is this?"
    # Scissors and keys, but not a glass, a cactus or a canvas.
    if re.search(r"[^\Wsaiou\d]s$", guess):
        return f"Are these {guess}?"
    return f"Is this {'an' if re.match('[aeio]|u(?!ni|s[be])', guess) else 'a'} {guess}?"


def thanks(label: str, guess: str | None = None) -> str:
    if label == NOT_AN_OBJECT:
        return "Thank you. I will remember that this is not an object."
    return f"{'Good, I was right' if guess == label else 'Thank you'}. I have learned: {label}."


def objection(label: str, rival: str) -> str:
    return f"This {label} looks much more like what I know as {rival}, so it will count for little."


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
