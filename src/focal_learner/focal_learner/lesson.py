"""A lesson, as the memory keeps it."""

import uuid
from dataclasses import dataclass, field
from datetime import datetime, timezone
from typing import TypeAlias

from focal_core.arrays import Array

Statistics: TypeAlias = dict[str, Array]
"""Named arrays with one row for each of a lesson's components; always `counts` and `means`."""


@dataclass(frozen=True, eq=False)
class Lesson:
    label: str
    statistics: Statistics
    thumbnail: bytes = b""
    """A small JPEG; empty when the lesson is read back for learning."""
    taught_at: str = field(default_factory=lambda: datetime.now(timezone.utc).isoformat())
    uid: str = field(default_factory=lambda: uuid.uuid4().hex)
    """Tells this lesson from any other robot's."""
    guess: str | None = None
    """The name that the robot gave the object first: empty for "unknown", None if not asked."""
