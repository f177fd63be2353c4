"""The robot as a person deals with it, through the keyboard or the page."""

from dataclasses import dataclass
from typing import Protocol

from focal_core.arrays import Array, Picture
from focal_learner.method import Recognition
from focal_learner.query import Query


@dataclass(frozen=True, eq=False)
class OpenQuestion:
    id: str
    query: Query
    pictures: tuple[Picture, ...]


@dataclass(frozen=True, eq=False)
class SeenObject:
    track: int
    box: Array
    crop: Picture
    recognition: Recognition


@dataclass(frozen=True, eq=False)
class Sighting:
    picture: Picture
    objects: tuple[SeenObject, ...]


@dataclass(frozen=True)
class Status:
    """The fields of focal_interfaces/Status."""

    activity: str = "starting"
    views: int = 0
    attended: int = 0
    picked: int = 0
    paused: bool = False
    problem: str = ""
    profile: str = ""
    memory: str = ""
    labels: tuple[str, ...] = ()


class Robot(Protocol):
    """Any thread may use it. What fails raises a FocalError."""

    status: Status
    question: OpenQuestion | None
    sighting: Sighting | None
    halted: str
    """Why it must not move; empty if it may."""
    said: tuple[str, ...]
    """Its latest sentences."""

    @property
    def is_free(self) -> bool:
        """Whether a round could start now."""

    def answer(self, question_id: str, name: str) -> str:
        """An empty name skips. Returns the label that was stored."""

    def undo(self) -> None: ...

    def pick(self, track: int, *, wrong: bool) -> None: ...

    def pause(self, paused: bool) -> None: ...

    def stop(self) -> None: ...

    def resume(self) -> None:
        """Lets a halted robot move again. Only a person's own act may call this."""

    def start_round(self) -> None:
        """Returns at once."""
