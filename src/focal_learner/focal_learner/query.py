"""A question with all that helps a person to answer it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from focal_core.labels import NOT_AN_OBJECT
from focal_learner import wording
from focal_learner.method import Method, Recognition, Views

Chooser = Literal["robot", "person", "objector", "photographer"]
"""Who chose the object. An objector is a person who said that its name was wrong."""
_MOST_GUESSES = 3


@dataclass(frozen=True)
class Query:
    text: str
    reason: str
    guess: str
    """The name that the text offers, and that "yes" means; empty if it offers none."""
    guesses: tuple[str, ...]
    """The nearest classes, best first."""


def query_about(method: Method, views: Views, chooser: Chooser, refuted: str = "") -> Query:
    """`refuted` is the name that an objector rejected, which is not offered again."""
    recognition = method.recognise(views)
    guess = "" if chooser == "objector" else wording.offer(recognition)
    nearest = []
    if recognition.best is not None:
        order = np.argsort(-method.probabilities(views.features).mean(axis=0), kind="stable")
        nearest = [recognition.best, *(method.labels[number] for number in order)]
    guesses = [one for one in dict.fromkeys(nearest) if one not in (refuted, NOT_AN_OBJECT)]
    if chooser == "objector":
        reason = "You said that I had this one wrong."
    elif chooser == "person":
        reason = f"You picked it. {_certainty(recognition)}"
    elif chooser == "photographer":
        reason = _certainty(recognition)
    else:
        reason = f"{_certainty(recognition)} {_motive(method, views, recognition)}".strip()
    return Query(wording.question(guess), reason, guess, tuple(guesses[:_MOST_GUESSES]))


def _certainty(recognition: Recognition) -> str:
    if recognition.best is None:
        return "I have not learned anything yet."
    if recognition.label is None:
        return "I don't know this one."
    if recognition.label == NOT_AN_OBJECT:
        return "It may not be an object at all."
    return f"I am {min(recognition.confidence, 0.99):.0%} sure."


def _motive(method: Method, views: Views, recognition: Recognition) -> str:
    if recognition.best is None:
        return ""
    if method.doubt(views) < 1:
        return "I check my guesses now and then."
    return "Of what is on the table, its name would teach me most."
