"""Pictures with boxes, to train a detector on: from a folder, or from a recording's depth."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from focal_core.arrays import Array
from focal_core.errors import InputError, first_line
from focal_core.folders import entries, files_in
from focal_core.kinematics import Kinematics
from focal_core.photos import PHOTO_SUFFIXES, read_photo, upright_size
from focal_eval.bags.recording import Recording
from focal_eval.bags.settings import BagSettings
from focal_perception.detector_training import Boxed
from focal_perception.finders import DepthFinder
from focal_perception.localizer import Localizer

BOXES_FILE = "boxes.json"
_PICTURE_FOLDERS = ("rgb", "images")


def from_folder(folder: Path) -> Iterator[Boxed]:
    """`boxes.json` maps a picture's name, with or without its suffix, to a list of boxes."""
    path = folder / BOXES_FILE
    try:
        listed = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {first_line(error)}") from None
    if not isinstance(listed, dict):
        raise InputError(f"{path} must map each picture's name to its boxes")
    places = [folder, *(one for one in entries(folder) if one.name.lower() in _PICTURE_FOLDERS)]
    files = [file for place in places for file in files_in(place, PHOTO_SUFFIXES)]
    for name, boxes in listed.items():
        named = [file for file in files if Path(name).name in (file.stem, file.name)]
        if len(named) != 1:
            problem = " and ".join(map(str, named)) or f"in neither {folder} nor its rgb/"
            raise InputError(f"the picture {name!r} of {path} is {problem}")
        picture, size = read_photo(named[0]), upright_size(named[0])
        yield Boxed(picture, _checked(boxes, size, f"{name!r} in {path}") * len(picture) / size[1])


def from_recording(bag: Path, settings: BagSettings) -> Iterator[Boxed]:
    """The picture of each look that shows a table, with the boxes that depth alone finds."""
    recording = Recording(bag, settings)
    if not recording.localizer.use_depth:
        raise InputError(f"the bag {bag} was recorded without depth, which the boxes come from")
    localizer = Localizer(DepthFinder(), Kinematics(), recording.localizer.table_height)
    for recorded in recording.rounds():
        scene = localizer.locate(recorded.colours, recorded.depths, recorded.body)
        if scene.table is not None and scene.picture is not None:
            yield Boxed(scene.picture, np.reshape([one.box for one in scene.objects], (-1, 4)))


def _checked(given: Any, size: tuple[int, int], where: str) -> Array:
    try:
        boxes = np.array(given, float).reshape(len(given), 4)
    except (TypeError, ValueError):
        raise InputError(f"the boxes of {where} must be a list of [x0, y0, x1, y1]") from None
    cut = boxes.clip(0, size * 2)
    if not np.all(cut[:, 2:] - cut[:, :2] >= 1):
        raise InputError(
            f"a box of {where} is empty or outside its {size[0]}x{size[1]} picture; "
            "boxes are [x0, y0, x1, y1] in pixels"
        )
    return cut
