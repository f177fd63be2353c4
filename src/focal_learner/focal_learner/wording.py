"""What the robot says."""

from collections import Counter
from collections.abc import Sequence

from focal_learner.method import Recognition


def what_i_see(recognitions: Sequence[Recognition]) -> str:
    if not recognitions:
        return "I see nothing on a table."
    counts = Counter(one.label for one in recognitions)
    unknown = counts.pop(None, 0)
    parts = [
        f"{label} ({count} of them)" if count > 1 else f"{label}" for label, count in counts.items()
    ]
    if not parts:
        return f"I see {_objects(unknown)} that I do not know."
    rest = f" I do not know the other {_objects(unknown)}." if unknown else ""
    return f"I recognise: {', '.join(parts)}.{rest}"


def question(guess: Recognition) -> str:
    return f"What is this? My guess is {guess.label}." if guess.label else "What is this?"


def thanks(label: str) -> str:
    return f"Thank you. I have learned: {label}."


def objection(label: str, rival: str) -> str:
    return f"This {label} looks much more like what I know as {rival}, so it will count for little."


NO_QUESTION = "I have no question about this table."


def _objects(count: int) -> str:
    return "1 object" if count == 1 else f"{count} objects"
