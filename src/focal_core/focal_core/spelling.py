"""Words that were probably meant to be other words."""

import re
from collections.abc import Iterable

from focal_core.errors import InputError

_SHORTEST = 3
_LONG = 8
"""From this many letters on, two slips are allowed."""


class UnknownNameError(InputError):
    """A name that is none of the known ones, with the one that was probably meant."""

    def __init__(self, complaint: str, name: str, known: Iterable[str]) -> None:
        meant = near_miss(name, known)
        super().__init__(f"{complaint} {name}" + (f"; did you mean {meant}?" if meant else ""))


def near_miss(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one is a slip or two away from; None if it is known itself.

    Numbers are never slips: "room 12" is not a miss of "room 13".
    """
    most = 2 if len(word) >= _LONG else int(len(word) >= _SHORTEST)
    numbers = re.findall(r"\d+", word)
    distances = {
        other: slips_between(word, other)
        for other in known
        if abs(len(other) - len(word)) <= most and re.findall(r"\d+", other) == numbers
    }
    nearest = min(distances, key=distances.__getitem__, default=None)
    return nearest if nearest is not None and 0 < distances[nearest] <= most else None


def slips_between(first: str, second: str) -> int:
    """How many letters must be added, dropped, replaced or swapped with a neighbour."""
    before: list[int] = []
    above = list(range(len(second) + 1))
    for i, letter in enumerate(first):
        row = [i + 1]
        for j, other in enumerate(second):
            slips = min(above[j + 1] + 1, row[j] + 1, above[j] + (letter != other))
            if i and j and letter == second[j - 1] and other == first[i - 1]:
                slips = min(slips, before[j - 1] + 1)
            row.append(slips)
        before, above = above, row
    return above[-1]
