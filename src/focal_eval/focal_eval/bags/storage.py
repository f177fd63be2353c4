"""The messages of a rosbag2, in the order written. It needs no index, which a cut bag lacks."""

import re
import sqlite3
import struct
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from mcap.exceptions import InvalidMagic, McapError
from mcap.records import Channel, Message, Schema
from mcap.stream_reader import StreamReader
from rosbags.serde import SerdeError
from rosbags.typesys import TypesysError
from zstandard import ZstdError

from focal_core.errors import InputError, first_line
from focal_core.folders import files_in
from focal_eval.bags.message_types import known_types, types_of

_SUFFIXES = (".mcap", ".db3")
_MAX_RECORD_BYTES = 2**30
_Row = tuple["Topic", int, bytes]


@dataclass(frozen=True)
class Topic:
    name: str
    kind: str
    definition: str = ""

    def decode(self, data: bytes) -> Any:
        try:
            return self._types.deserialize_cdr(data, self.kind)
        except (SerdeError, TypesysError, KeyError, ValueError, AssertionError, struct.error):
            raise InputError(f"cannot decode a {self.kind} on {self.name} in the bag") from None

    @cached_property
    def _types(self) -> Any:
        is_ours = self.kind.startswith("focal_interfaces/")
        return (
            types_of(self.kind, self.definition) if is_ours and self.definition else known_types()
        )


class Bag:
    """A bag's folder, or one of its files. `cut` names the files found to end too early."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.cut: set[Path] = set()
        if not path.exists():
            raise InputError(f"there is no bag at {path}")
        files = files_in(path, _SUFFIXES) if path.is_dir() else [path]
        if not files or files[0].suffix.lower() not in _SUFFIXES:
            raise InputError(
                f"{path} holds no .mcap or .db3 file; "
                "a compressed or ROS 1 bag needs `ros2 bag convert` or `rosbags-convert` first"
            )
        # rosbag2 numbers the parts of a split bag without leading zeros.
        self._files = sorted(files, key=lambda x: [int(n) for n in re.findall(r"\d+", x.stem)])

    def rows(self) -> Iterator[_Row]:
        """Each message's topic, time of recording in nanoseconds, and bytes."""
        for file in self._files:
            read: Callable[[Path], Iterator[_Row]]
            read = _mcap_rows if file.suffix.lower() == ".mcap" else _sqlite_rows
            any_read = False
            try:
                for row in read(file):
                    any_read = True
                    yield row
            except (
                McapError,
                struct.error,
                sqlite3.Error,
                ZstdError,
                RuntimeError,
                OSError,
            ) as error:
                is_last_part = len(self._files) > 1 and file == self._files[-1]
                if not any_read and not is_last_part:
                    raise InputError(f"cannot read the bag {file}: {_cause(error)}") from None
                self.cut.add(file)
        is_sqlite = self._files[-1].suffix.lower() == ".db3"
        if is_sqlite and self.path.is_dir() and not (self.path / "metadata.yaml").exists():
            self.cut.add(self._files[-1])


def _cause(error: Exception) -> str:
    if isinstance(error, InvalidMagic):
        return "it is no MCAP file"
    if isinstance(error, sqlite3.Error):
        return f"{first_line(error)}; sqlite3's .recover can save what is left of a damaged one"
    return f"it breaks off before its first message ({first_line(error)})"


def _mcap_rows(file: Path) -> Iterator[_Row]:
    schemas: dict[int, Schema] = {}
    topics: dict[int, Topic] = {}
    with file.open("rb") as stream:
        for record in StreamReader(stream, record_size_limit=_MAX_RECORD_BYTES).records:
            if isinstance(record, Message) and record.channel_id in topics:
                yield topics[record.channel_id], record.log_time, record.data
            elif isinstance(record, Schema):
                schemas[record.id] = record
            elif isinstance(record, Channel) and record.schema_id in schemas:
                schema = schemas[record.schema_id]
                text = schema.data.decode(errors="replace") if schema.encoding == "ros2msg" else ""
                topics.setdefault(record.id, Topic(record.topic, schema.name, text))


def _sqlite_rows(file: Path) -> Iterator[_Row]:
    with closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True)) as database:
        # With this, SQLite reads a file that is shorter than its header says.
        database.execute("PRAGMA writable_schema = ON")
        definitions = {}
        # Humble's bags have no such table.
        if database.execute("PRAGMA table_info(message_definitions)").fetchone():
            definitions = dict(
                database.execute(
                    "SELECT topic_type, encoded_message_definition FROM message_definitions "
                    "WHERE encoding = 'ros2msg'"
                )
            )
        topics = {
            number: Topic(name, kind, definitions.get(kind, ""))
            for number, name, kind in database.execute("SELECT id, name, type FROM topics")
        }
        for number, time_ns, data in database.execute(
            "SELECT topic_id, timestamp, data FROM messages ORDER BY id"
        ):
            yield topics[number], time_ns, data
