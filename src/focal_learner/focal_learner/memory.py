"""The memory: a log of lessons in one SQLite file. docs/memory.md describes the format."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path

from safetensors import SafetensorError
from safetensors.numpy import load, save

from focal_core.errors import MemoryFileError, first_line
from focal_learner.lesson import Lesson

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"FoCL", "big")
_BUSY_TIMEOUT_S = 30
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
    """CREATE TABLE origin (
        profile TEXT NOT NULL, backbone TEXT NOT NULL, preprocessing TEXT NOT NULL)""",
    """CREATE TABLE lessons (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        uid TEXT NOT NULL UNIQUE,
        label TEXT NOT NULL,
        taught_at TEXT NOT NULL,
        statistics BLOB NOT NULL,
        thumbnail BLOB NOT NULL)""",
)


@dataclass(frozen=True)
class Origin:
    """What made a memory's statistics. They mean nothing to anything else."""

    profile: str
    backbone: str
    preprocessing: str


class Memory:
    """Several processes may share one file. Reading never creates it, nor needs to write it."""

    def __init__(self, path: Path, origin: Origin) -> None:
        self.path = path
        self._origin = origin

    def claim(self) -> None:
        """Make sure that lessons can be stored, before anyone spends effort on one."""
        self.add([])

    def add(self, lessons: Sequence[Lesson]) -> None:
        """Store all of the lessons or none. They are on the disk when this returns."""
        with self._transaction(write=True) as database:
            if not self._is_ours(database):
                for statement in _SCHEMA:
                    database.execute(statement)
                database.execute("INSERT INTO origin VALUES (?, ?, ?)", astuple(self._origin))
            self._check_origin(database)
            database.executemany(
                "INSERT INTO lessons VALUES (NULL, ?, ?, ?, ?, ?)",
                [(x.uid, x.label, x.taught_at, save(x.statistics), x.thumbnail) for x in lessons],
            )
            # Rewrites the header, so that even no lesson proves the file writable.
            database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def lessons(self, *, after_id: int = 0) -> dict[int, Lesson]:
        """The lessons by id, oldest first, without their thumbnails."""
        with self._transaction(write=False) as database:
            if not self._is_ours(database):
                return {}
            self._check_origin(database)
            rows = database.execute(
                "SELECT id, label, statistics, taught_at, uid FROM lessons "
                "WHERE id > ? ORDER BY id",
                (after_id,),
            )
            return {
                number: Lesson(label, load(statistics), b"", taught_at, uid)
                for number, label, statistics, taught_at, uid in rows
            }

    def classes(self) -> dict[str, int]:
        """The number of lessons for each label, whatever made the memory."""
        with self._transaction(write=False) as database:
            if not self._is_ours(database):
                return {}
            return dict(
                database.execute("SELECT label, COUNT(*) FROM lessons GROUP BY 1 ORDER BY 1")
            )

    @contextmanager
    def _transaction(self, *, write: bool) -> Iterator[sqlite3.Connection]:
        try:
            if write:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            name = self.path.absolute() if write or self.path.exists() else ":memory:"
            with closing(sqlite3.connect(name, _BUSY_TIMEOUT_S, isolation_level=None)) as database:
                database.execute("PRAGMA synchronous = EXTRA")
                database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield database
                database.execute("COMMIT")
        except (sqlite3.Error, SafetensorError, OSError) as error:
            verb = "write" if write else "read"
            raise MemoryFileError(
                f"cannot {verb} the memory {self.path}: {first_line(error)}"
            ) from None

    def _is_ours(self, database: sqlite3.Connection) -> bool:
        """False for an empty file; an error for any other that is not a memory."""
        (application_id,) = database.execute("PRAGMA application_id").fetchone()
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if application_id != _APPLICATION_ID:
            # SQLite takes a file of one byte for an empty one.
            is_blank = not self.path.exists() or self.path.stat().st_size == 0
            if not is_blank:
                raise MemoryFileError(f"{self.path} is not a Focal memory")
            return False
        if version > FORMAT_VERSION:
            raise MemoryFileError(
                f"the memory {self.path} has format {version}, from a newer Focal; "
                f"this one reads format {FORMAT_VERSION}"
            )
        return True

    def _check_origin(self, database: sqlite3.Connection) -> None:
        wanted = self._origin
        stored = Origin(*database.execute("SELECT * FROM origin").fetchone())
        if stored.profile != wanted.profile:
            raise MemoryFileError(
                f"the memory {self.path} was made by the {stored.profile} profile "
                f"({stored.backbone}); use --profile {stored.profile} or another --memory"
            )
        if stored != wanted:
            raise MemoryFileError(
                f"the memory {self.path} was made with {stored.backbone} ({stored.preprocessing}), "
                f"not {wanted.backbone} ({wanted.preprocessing}); use another --memory"
            )
