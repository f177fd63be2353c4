"""The memory's SQLite file: its tables and transactions. docs/memory.md describes the format."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import astuple, dataclass
from pathlib import Path

from focal_core.errors import MemoryFileError, first_line

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"FoCL", "big")
_BUSY_TIMEOUT_S = 30
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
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
_GUESSES = "guesses (uid TEXT PRIMARY KEY, guess TEXT NOT NULL)"
"""A file of format 1 may lack this table."""


@dataclass(frozen=True)
class Origin:
    """What made a memory's statistics. They mean nothing to anything else."""

    profile: str
    backbone: str
    preprocessing: str


@contextmanager
def transaction(
    path: Path, origin: Origin, *, write: bool = False, any_origin: bool = False
) -> Iterator[sqlite3.Connection]:
    """All tables are there to use. A missing file reads as empty, and only writing creates it."""
    try:
        if write:
            path.parent.mkdir(parents=True, exist_ok=True)
        on_disk = write or not _is_empty(path)
        with _connection(path.absolute() if on_disk else ":memory:") as database:
            database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            if not on_disk or not _is_ours(database, path):
                for statement in _SCHEMA:
                    database.execute(statement)
                database.execute("INSERT INTO origin VALUES (?, ?, ?)", astuple(origin))
            else:
                _check_whole(database, path, thoroughly=write)
            if not any_origin:
                _check_origin(database, path, origin)
            if not database.execute("PRAGMA table_info(guesses)").fetchall():
                database.execute(f"CREATE {'' if write else 'TEMP'} TABLE {_GUESSES}")
            if write:
                # Rewrites the header, so that even no lesson proves the file writable.
                database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            yield database
            database.execute("COMMIT" if write else "ROLLBACK")
    except (sqlite3.Error, OSError) as error:
        verb = "write" if write else "read"
        raise MemoryFileError(f"cannot {verb} the memory {path}: {first_line(error)}") from None


def compact(path: Path) -> None:
    """Rewrite the file, without the stale copies of rows that SQLite leaves as a table grows."""
    # It needs room for a copy. Without that, the deleted rows are still overwritten.
    with suppress(sqlite3.OperationalError), _connection(path.absolute()) as database:
        database.execute("VACUUM")


@contextmanager
def _connection(name: Path | str) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(name, _BUSY_TIMEOUT_S, isolation_level=None)) as database:
        database.execute("PRAGMA synchronous = EXTRA")
        database.execute("PRAGMA secure_delete = ON")
        database.execute("PRAGMA temp_store = MEMORY")
        yield database


def _is_empty(path: Path) -> bool:
    return not path.exists() or path.stat().st_size == 0


def _is_ours(database: sqlite3.Connection, path: Path) -> bool:
    """False for an empty file; an error for any other that is not a memory."""
    (application_id,) = database.execute("PRAGMA application_id").fetchone()
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if application_id != _APPLICATION_ID:
        # SQLite takes a file of one byte for an empty one.
        if not _is_empty(path):
            raise MemoryFileError(f"{path} is not a Focal memory")
        return False
    if version > FORMAT_VERSION:
        raise MemoryFileError(
            f"the memory {path} has format {version}, from a newer Focal; "
            f"this one reads format {FORMAT_VERSION}"
        )
    return True


def _check_whole(database: sqlite3.Connection, path: Path, *, thoroughly: bool) -> None:
    """SQLite fills a cut last page with zeros, and writes beside a damaged one without noticing."""
    (page_bytes,) = database.execute("PRAGMA page_size").fetchone()
    if path.stat().st_size % page_bytes:
        raise _damaged(path, "it was cut short")
    if thoroughly and database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise _damaged(path, "SQLite's check of it fails")


def _damaged(path: Path, cause: str) -> MemoryFileError:
    return MemoryFileError(
        f"the memory {path} is damaged ({cause}) and is left as it is; "
        "use a backup, or what sqlite3's .recover saves of it"
    )


def _check_origin(database: sqlite3.Connection, path: Path, wanted: Origin) -> None:
    row = database.execute("SELECT * FROM origin").fetchone()
    if row is None:
        raise _damaged(path, "it does not say what made it")
    stored = Origin(*row)
    if stored.profile != wanted.profile:
        raise MemoryFileError(
            f"the memory {path} was made by the {stored.profile} profile "
            f"({stored.backbone}); use --profile {stored.profile} or another --memory"
        )
    if stored != wanted:
        raise MemoryFileError(
            f"the memory {path} was made with {stored.backbone} ({stored.preprocessing}), "
            f"not {wanted.backbone} ({wanted.preprocessing}); use another --memory"
        )
