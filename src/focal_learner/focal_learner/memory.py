"""The memory: a log of lessons, any of which can be taken back or renamed."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from focal_core.errors import InputError, MemoryFileError
from focal_core.labels import clean_label
from focal_core.spelling import UnknownNameError
from focal_learner.lesson import Lesson, Statistics
from focal_learner.memory_file import Origin, compact, transaction

_FORGOTTEN = "FORGOTTEN"
"""Takes the place of a guess whose class is gone. No label has capitals."""
_LARGEST_NUMBER = 2**63 - 1
_LARGEST_FEATURE = 1e4
_JOINED = "lessons LEFT JOIN guesses USING (uid)"
_ENTRIES = f"SELECT id, uid, label, taught_at, guess FROM {_JOINED}"


@dataclass(frozen=True)
class Entry:
    """A lesson without its statistics. Its number is never used again in the same file."""

    number: int
    uid: str
    label: str
    taught_at: str
    guess: str | None
    """As in a Lesson."""


class Memory:
    """Several processes may share one file. Reading never creates it, nor needs to write it.

    Every change is on the disk when it returns, and a failed one leaves the file as it was.
    """

    def __init__(self, path: Path, origin: Origin) -> None:
        self.path = path
        self._origin = origin

    def claim(self) -> None:
        """Make sure that lessons can be stored, before anyone spends effort on one."""
        self.add([])

    def add(self, lessons: Sequence[Lesson]) -> int:
        """Store the lessons that are not here yet. Returns how many those are."""
        with transaction(self.path, self._origin, write=True) as database:
            added = database.executemany(
                "INSERT INTO lessons SELECT NULL, ?1, ?2, ?3, ?4, ?5 "
                "WHERE NOT EXISTS (SELECT 1 FROM lessons WHERE uid = ?1)",
                [(x.uid, x.label, x.taught_at, save(x.statistics), x.thumbnail) for x in lessons],
            ).rowcount
            database.executemany(
                "INSERT OR IGNORE INTO guesses VALUES (?, ?)",
                [(x.uid, x.guess) for x in lessons if x.guess is not None],
            )
        return added

    def lessons(self, *, after_id: int = 0, thumbnails: bool = False) -> dict[int, Lesson]:
        """The lessons by number, oldest first."""
        thumbnail = "thumbnail" if thumbnails else "x''"
        with transaction(self.path, self._origin) as database:
            rows = database.execute(
                f"SELECT id, label, statistics, {thumbnail}, taught_at, uid, guess FROM {_JOINED} "
                "WHERE id > ? ORDER BY id",
                (after_id,),
            )
            return {
                number: Lesson(label, self._statistics(number, statistics), *rest)
                for number, label, statistics, *rest in rows
            }

    def entries(self) -> list[Entry]:
        """Oldest first."""
        with self._reading() as database:
            return [Entry(*row) for row in database.execute(f"{_ENTRIES} ORDER BY id")]

    def classes(self) -> dict[str, int]:
        """The number of lessons for each label."""
        with self._reading() as database:
            return _classes(database)

    def thumbnail(self, uid: str) -> bytes:
        """A lesson's JPEG; empty if there is none."""
        with self._reading() as database:
            row = database.execute("SELECT thumbnail FROM lessons WHERE uid = ?", (uid,)).fetchone()
        return row[0] if row else b""

    def stamp(self) -> tuple[int, ...]:
        """Changes when the file does, and costs almost nothing."""
        try:
            status = self.path.stat()
        except OSError:
            return ()
        return status.st_mtime_ns, status.st_size, status.st_ino

    def undo(self, number: int | None = None) -> Entry:
        """Take back a lesson, by default the latest. Returns what it was."""
        with self._correcting() as database:
            entry = _entry(database, number)
            database.execute("DELETE FROM lessons WHERE id = ?", (entry.number,))
        return entry

    def relabel(self, number: int | None, name: str) -> Entry:
        """Give one lesson another name; None is the latest. Returns what it was."""
        label = clean_label(name)
        with self._correcting() as database:
            entry = _entry(database, number)
            database.execute("UPDATE lessons SET label = ? WHERE id = ?", (label, entry.number))
        return entry

    def rename(self, name: str, new_name: str) -> int:
        """Rename a class, or merge it into one that has that name. Returns its lessons."""
        new_label = clean_label(new_name)
        with self._correcting() as database:
            both = new_label, _known_label(database, name)
            database.execute("UPDATE guesses SET guess = ? WHERE guess = ?", both)
            return database.execute("UPDATE lessons SET label = ? WHERE label = ?", both).rowcount

    def forget(self, name: str) -> int:
        """Remove a class and every trace of it from the file. Returns its lessons."""
        with self._correcting() as database:
            label = _known_label(database, name)
            count = database.execute("DELETE FROM lessons WHERE label = ?", (label,)).rowcount
        compact(self.path)
        return count

    def merge(self, *others: str | os.PathLike[str]) -> int:
        """Add the lessons of other memories that this one lacks. Returns how many."""
        lessons: list[Lesson] = []
        for other in (Memory(Path(path).expanduser(), self._origin) for path in others):
            other.require()
            lessons += other.lessons(thumbnails=True).values()
        return self.add(lessons)

    def require(self) -> None:
        """A mistyped path must not pass for an empty memory."""
        if not self.path.exists():
            raise InputError(f"there is no memory at {self.path}")

    def _statistics(self, number: int, blob: bytes) -> Statistics:
        """SQLite cannot tell that the bytes within a value have changed."""
        with suppress(SafetensorError, KeyError, TypeError, ValueError):
            arrays = load(blob)
            if np.abs(arrays["means"], dtype=np.float32).max() < _LARGEST_FEATURE:
                return arrays
        raise MemoryFileError(
            f"lesson {number} of the memory {self.path} is damaged; "
            f"take it back with: focal memory undo {number}"
        )

    def _reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """Names and thumbnails mean the same whatever made the memory."""
        return transaction(self.path, self._origin, any_origin=True)

    @contextmanager
    def _correcting(self) -> Iterator[sqlite3.Connection]:
        self.require()
        with transaction(self.path, self._origin, write=True, any_origin=True) as database:
            yield database
            database.execute("DELETE FROM guesses WHERE uid NOT IN (SELECT uid FROM lessons)")
            database.execute(
                "UPDATE guesses SET guess = ?1 "
                "WHERE guess NOT IN ('', ?1) AND guess NOT IN (SELECT label FROM lessons)",
                (_FORGOTTEN,),
            )


def _classes(database: sqlite3.Connection) -> dict[str, int]:
    return dict(database.execute("SELECT label, COUNT(*) FROM lessons GROUP BY 1 ORDER BY 1"))


def _entry(database: sqlite3.Connection, number: int | None) -> Entry:
    if number is None:
        row = database.execute(f"{_ENTRIES} ORDER BY id DESC LIMIT 1").fetchone()
    else:
        wanted = number if 0 < number <= _LARGEST_NUMBER else 0
        row = database.execute(f"{_ENTRIES} WHERE id = ?", (wanted,)).fetchone()
    if row is None:
        raise InputError("there is no lesson" + ("" if number is None else f" {number}"))
    return Entry(*row)


def _known_label(database: sqlite3.Connection, name: str) -> str:
    label, known = clean_label(name), _classes(database)
    if label not in known:
        raise UnknownNameError("there is no class", label, known)
    return label
