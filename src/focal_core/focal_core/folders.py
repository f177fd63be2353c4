"""Folders of classes, objects and their files, among the clutter that desktops leave."""

import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from focal_core.errors import InputError, trying_to
from focal_core.labels import clean_label

_CLUTTER = ("__MACOSX", "@eaDir")


@dataclass(frozen=True)
class ObjectFiles:
    """The files of one object. `path` is its folder, or its only file."""

    label: str
    path: Path
    files: tuple[Path, ...]


def data_folder() -> Path:
    """Where Focal keeps what belongs to the user."""
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "focal"


def cache_folder() -> Path:
    """Where Focal keeps what it can compute again."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "focal"


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def entries(folder: Path) -> list[Path]:
    """What a folder holds, in order, without what is hidden."""
    with trying_to(f"read the folder {folder}"):
        found = sorted(folder.iterdir())
    return [path for path in found if not is_hidden(path.name)]


def files_in(folder: Path, suffixes: Collection[str]) -> list[Path]:
    """The files of a kind that lie directly in a folder."""
    return [p for p in entries(folder) if p.suffix.lower() in suffixes and not p.is_dir()]


def objects_in(root: Path, suffixes: Collection[str], *, kind: str) -> list[ObjectFiles]:
    """The objects of `root/<class>/<object>/<file>`; `root/<class>/<file>` is one too."""
    objects = []
    for class_folder in filter(Path.is_dir, entries(root)):
        label = clean_label(class_folder.name)
        found = [ObjectFiles(label, file, (file,)) for file in files_in(class_folder, suffixes)]
        for folder in filter(Path.is_dir, entries(class_folder)):
            files = files_in(folder, suffixes)
            if not files:
                raise InputError(f"{folder} holds no {kind}; expected {root}/<class>/<object>/")
            found.append(ObjectFiles(label, folder, tuple(files)))
        if not found:
            raise InputError(f"the class folder {class_folder} holds no {kind}")
        objects += found
    if not objects:
        raise InputError(f"{root} holds no class folder; expected {root}/<class>/<object>/")
    return objects
