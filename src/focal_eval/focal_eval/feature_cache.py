"""Features of picture files, kept on disk by content so that each is computed once."""

import hashlib
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from focal_core.arrays import Array
from focal_core.errors import InputError, first_line, trying_to
from focal_core.folders import cache_folder
from focal_core.photos import read_photo
from focal_core.progress import tracked
from focal_perception.backbones import Backbone
from focal_perception.embedder import Embedder

_CHUNK = 128


def digest_of(path: Path) -> bytes:
    with trying_to(f"read {path}"):
        return hashlib.blake2b(path.read_bytes(), digest_size=16).digest()


def cached_features(files: Sequence[Path], digests: Sequence[bytes], backbone: Backbone) -> Array:
    """A row for each file. What an interrupted call computed is kept."""
    recipe = hashlib.blake2b(repr(backbone).encode(), digest_size=4).hexdigest()
    path = cache_folder() / f"features-{backbone.model}-{recipe}.db"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=60)) as database:
            database.execute("CREATE TABLE IF NOT EXISTS features (digest PRIMARY KEY, row)")
            query = "SELECT digest, row FROM features WHERE digest = ?"
            rows = dict(row for digest in digests for row in database.execute(query, (digest,)))
            missing = {d: file for d, file in zip(digests, files, strict=True) if d not in rows}
            if missing:
                rows |= _compute(database, missing, backbone)
    except (sqlite3.Error, OSError) as error:
        raise InputError(f"cannot use the feature cache {path}: {first_line(error)}") from None
    return np.stack([np.frombuffer(rows[digest], np.float32) for digest in digests])


def _compute(
    database: sqlite3.Connection, files: dict[bytes, Path], backbone: Backbone
) -> dict[bytes, bytes]:
    embedder = Embedder(backbone)
    digests = list(files)
    rows: dict[bytes, bytes] = {}
    for start in tracked(range(0, len(digests), _CHUNK), f"Features of {backbone.model}"):
        chunk = digests[start : start + _CHUNK]
        features = embedder.embed(read_photo(files[digest]) for digest in chunk)
        computed = {digest: row.tobytes() for digest, row in zip(chunk, features, strict=True)}
        with database:
            database.executemany("INSERT OR REPLACE INTO features VALUES (?, ?)", computed.items())
        rows |= computed
    return rows
