"""Saving views as a data set: `<class>/<object>/<view>.png`."""

import re
from pathlib import Path

from PIL import Image

from focal_core.arrays import Picture
from focal_core.errors import trying_to


def save_view(root: Path, label: str, name: str, stem: str, picture: Picture) -> None:
    folder = root / _folder_name(label) / _folder_name(name)
    with trying_to(f"save views in {root}"):
        folder.mkdir(parents=True, exist_ok=True)
        Image.fromarray(picture).save(folder / f"{stem}.png", compress_level=1)


def _folder_name(text: str) -> str:
    """A name can neither leave its folder nor hide it, nor pass for a split's."""
    unsafe = r"^\.|[/\\%]|^t(?=(rain|est)$)"
    return re.sub(unsafe, lambda found: f"%{ord(found[0]):02X}", text)
