"""Saving views as a data set: `<class>/<object>/<view>.png`."""

import re
from pathlib import Path

from PIL import Image

from focal_core.arrays import Picture
from focal_core.errors import InputError, first_line


def save_view(root: Path, label: str, name: str, stem: str, picture: Picture) -> None:
    folder = root / _folder_name(label) / _folder_name(name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        Image.fromarray(picture).save(folder / f"{stem}.png", compress_level=1)
    except OSError as error:
        raise InputError(f"cannot save views in {root}: {first_line(error)}") from None


def _folder_name(text: str) -> str:
    """A name can neither leave its folder nor hide it, nor pass for a split's."""
    unsafe = r"^\.|[/\\%]|^t(?=(rain|est)$)"
    return re.sub(unsafe, lambda found: f"%{ord(found[0]):02X}", text)
