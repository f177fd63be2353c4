"""Compiled networks on disk, so that only the first run waits for torch and the compiler."""

import hashlib
import logging
import os
import zlib
from pathlib import Path

from focal_core.errors import first_line
from focal_core.folders import cache_folder
from focal_perception.inference.blueprint import Blueprint

log = logging.getLogger(__name__)
_PACKAGE = Path(__file__).parents[1]
_CHECK_BYTES = 4


class CachedModel:
    """It is made anew if the weights, this package or the `compiler` and its processor change."""

    def __init__(self, blueprint: Blueprint, compiler: str) -> None:
        weights = blueprint.weights.resolve()
        status = weights.stat()
        sources = [file.read_bytes() for file in sorted(_PACKAGE.rglob("*.py"))]
        self._network = _digest(blueprint.name, weights)
        version = _digest(status.st_size, status.st_mtime_ns, compiler, sources)
        self._path = cache_folder() / "compiled" / f"{self._network}-{version}.blob"

    def read(self) -> bytes | None:
        """None if it is missing or damaged. A changed byte would silently change the results."""
        try:
            with self._path.open("rb", buffering=0) as file:
                check, blob = file.read(_CHECK_BYTES), file.read()
        except OSError:
            return None
        return blob if blob and check == _check(blob) else None

    def write(self, blob: bytes) -> None:
        """It takes the place of earlier versions. Without room for it, the next start is slow."""
        folder, part = self._path.parent, self._path.with_suffix(f".{os.getpid()}")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for earlier in folder.glob(f"{self._network}-*"):
                earlier.unlink(missing_ok=True)
            try:
                part.write_bytes(_check(blob) + blob)
                part.replace(self._path)
            finally:
                part.unlink(missing_ok=True)
        except OSError as error:
            log.warning("cannot keep the compiled network in %s: %s", folder, first_line(error))


def _digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=8).hexdigest()


def _check(blob: bytes) -> bytes:
    return zlib.crc32(blob).to_bytes(_CHECK_BYTES, "big")
