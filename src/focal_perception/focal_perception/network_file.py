"""The file of a trained network: safetensors, which holds no code. Reading it needs no torch."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from focal_core.arrays import Array
from focal_core.errors import ModelError, first_line

ARCHITECTURES = {"resnet20": ((16, 32, 64), 3), "resnet18": ((64, 128, 256, 512), 2)}
"""The width of each stage, and the blocks in a stage."""
NETWORK = "network."
"""How the names of the network's own arrays begin."""


@dataclass(frozen=True, eq=False)
class NetworkFile:
    """Beside the network's weights, `arrays` and `notes` hold what training needs to resume."""

    path: Path
    architecture: str
    side_px: int
    arrays: dict[str, Array]
    notes: dict[str, str]

    @classmethod
    def read(cls, path: Path) -> "NetworkFile":
        try:
            with safe_open(path, "numpy") as file:
                notes = file.metadata() or {}
                arrays = file.get_tensors()
        except (OSError, SafetensorError, TypeError) as error:
            raise ModelError(f"cannot read the network {path}: {first_line(error)}") from None
        architecture, side = notes.pop("architecture", ""), notes.pop("side_px", "")
        if architecture not in ARCHITECTURES or not side.isdecimal():
            raise ModelError(f"{path} is not a network that focal fscil trained")
        return cls(path, architecture, int(side), arrays, notes)

    def write(self) -> None:
        """A kill leaves the old file or the new one."""
        notes = self.notes | {"architecture": self.architecture, "side_px": str(self.side_px)}
        part = self.path.with_suffix(".part")
        with part.open("wb") as file:
            file.write(save(self.arrays, notes))
            file.flush()
            os.fsync(file.fileno())
        part.replace(self.path)

    @property
    def digest(self) -> str:
        """Of the network's weights alone."""
        weights = (self.arrays[name] for name in sorted(self.arrays) if name.startswith(NETWORK))
        return hashlib.blake2b(b"".join(x.tobytes() for x in weights), digest_size=6).hexdigest()
