"""A memory as a table and thumbnails, for a spreadsheet or a paper."""

import csv
from pathlib import Path

from focal_core.errors import InputError, trying_to
from focal_learner.memory import Memory

_COLUMNS = ("lesson", "label", "taught_at", "guess", "thumbnail", "uid")
_FORMULA_STARTS = tuple("=+-@'")


def export_memory(memory: Memory, folder: Path) -> int:
    """Write `lessons.csv` and `thumbnails/`. No path holds a label. Returns the lessons."""
    entries, table, thumbnails = memory.entries(), folder / "lessons.csv", folder / "thumbnails"
    if table.exists() or thumbnails.exists():
        raise InputError(f"{folder} already holds an export; name another folder")
    with trying_to(f"write to {folder}"):
        thumbnails.mkdir(parents=True)
        # Without the byte order mark, Excel garbles every accent.
        with table.open("w", encoding="utf-8-sig", newline="") as file:
            rows = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
            rows.writerow(_COLUMNS)
            for one in entries:
                jpeg = memory.thumbnail(one.uid)
                name = f"{thumbnails.name}/{one.number}.jpg" if jpeg else ""
                if jpeg:
                    (folder / name).write_bytes(jpeg)
                texts = (one.label, one.taught_at, one.guess or "", name, one.uid)
                rows.writerow([one.number, *map(_as_text, texts)])
    return len(entries)


def _as_text(cell: str) -> str:
    """A spreadsheet would run `=1+1`; an apostrophe before it says that it is text."""
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell
