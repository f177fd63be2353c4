"""The results of a simulated run, on disk."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from focal_core.errors import trying_to
from focal_core.round_summary import RoundSummary
from focal_sim.scoring import SweepScore


@dataclass(frozen=True)
class Glance:
    """A true object, whether it was found, and the name that the robot gave it before asking."""

    object: str
    truth: str
    found: bool
    named: str | None


@dataclass(frozen=True)
class RoundRecord(RoundSummary):
    """The fields are described in docs/simulator.md."""

    contacts: int
    objects: list[Glance]
    captures: list[SweepScore]


class Report:
    """Rewritten after every round, so that an interrupted run leaves what it had."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._rounds: list[RoundRecord] = []
        self._write()

    def add(self, record: RoundRecord) -> None:
        self._rounds.append(record)
        self._write()

    def summary(self) -> str:
        rounds = self._rounds
        questions = sum(one.label is not None for one in rounds)
        return (
            f"rounds: {len(rounds)}, lessons: {questions}, "
            f"sweeps: {sum(one.sweeps for one in rounds)}, "
            f"objects found: {sum(one.found for one in rounds)} "
            f"of {sum(one.on_table for one in rounds)}, "
            f"contacts: {sum(one.contacts for one in rounds)}, "
            f"seconds: {sum(one.seconds for one in rounds):.0f}"
        )

    def _write(self) -> None:
        if self._path is None:
            return
        text = json.dumps({"rounds": [asdict(one) for one in self._rounds]}, indent=1)
        with trying_to(f"write the report {self._path}"):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_text(text + "\n")
