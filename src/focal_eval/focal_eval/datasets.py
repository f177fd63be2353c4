"""Reading data sets, in the layouts of docs/evaluation.md."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from focal_core.errors import InputError
from focal_core.folders import ObjectFiles, entries, files_in, objects_in
from focal_core.photos import PHOTO_SUFFIXES

CORE50_CATEGORIES = (
    "plug adapter",
    "mobile phone",
    "scissors",
    "light bulb",
    "can",
    "glasses",
    "ball",
    "marker",
    "cup",
    "remote control",
)
CORE50_TEST_SESSIONS = (3, 7, 10)


@dataclass(frozen=True)
class Dataset:
    """With no `test`, each seed holds out objects of its own."""

    train: list[ObjectFiles]
    test: list[ObjectFiles]

    @property
    def teachable(self) -> int:
        """How many objects are left to train on, which is the same for every seed."""
        labels = [] if self.test else [one.label for one in self.train]
        return len(self.train) - len(held_out(labels, np.random.default_rng(0)))


def read_dataset(root: Path, *, level: str = "category", per_class: int | None = None) -> Dataset:
    """`level` is CORe50's; `per_class` keeps the first so many training objects of each class."""
    folders = {path.name.lower(): path for path in entries(root) if path.is_dir()}
    if "core50_128x128" in folders:
        return read_dataset(folders["core50_128x128"], level=level, per_class=per_class)
    if folders and all(re.fullmatch(r"s\d+", name) for name in folders):
        train, test = _core50(root, folders, level)
    elif level != "category":
        raise InputError(f"only CORe50 has an object level, and {root} is not laid out like it")
    elif "train" in folders or "test" in folders:
        train, test = (_split(root, folders, name) for name in ("train", "test"))
        _refuse_shared_objects(train, test)
    else:
        train, test = objects_in(root, PHOTO_SUFFIXES, kind="picture"), []
    if untrained := sorted({one.label for one in test} - {one.label for one in train}):
        raise InputError(f"the test class {untrained[0]!r} of {root} has no training object")
    groups = by_class(one.label for one in train).values()
    train = [train[index] for index in sorted(i for group in groups for i in group[:per_class])]
    if not test and len(train) == len(groups):
        raise InputError(f"no class of {root} has two objects, so none can be held out to test")
    return Dataset(train, test)


def by_class(labels: Iterable[str]) -> dict[str, list[int]]:
    """The positions of each label."""
    positions = defaultdict(list)
    for position, label in enumerate(labels):
        positions[label].append(position)
    return dict(positions)


def held_out(labels: Iterable[str], random: np.random.Generator) -> list[int]:
    """The positions of a quarter of each class's objects: at least one, and never the only one."""
    return sorted(
        int(position)
        for group in by_class(labels).values()
        if len(group) > 1
        for position in random.choice(group, max(1, round(len(group) / 4)), replace=False)
    )


def _split(root: Path, folders: dict[str, Path], name: str) -> list[ObjectFiles]:
    if name not in folders:
        raise InputError(f"{root} has one of train/ and test/ but no {name}/")
    return objects_in(folders[name], PHOTO_SUFFIXES, kind="picture")


def _refuse_shared_objects(train: list[ObjectFiles], test: list[ObjectFiles]) -> None:
    """Folders are told by their names. Cameras reuse the names of files, so those by content."""
    trained = {(one.label, one.path.name): one.path for one in train}
    for one in test:
        twin = trained.get((one.label, one.path.name))
        if twin is not None and one.path.is_dir():
            raise InputError(
                f"the object {one.path.name} is in both splits: {twin} and {one.path}; "
                "remove one, or rename it if they are different objects"
            )


def _core50(
    root: Path, sessions: dict[str, Path], level: str
) -> tuple[list[ObjectFiles], list[ObjectFiles]]:
    """Each recording of an object in a session counts as an object, as in the paper."""
    train: list[ObjectFiles] = []
    test: list[ObjectFiles] = []
    for name, session in sessions.items():
        for folder in filter(Path.is_dir, entries(session)):
            number = int(folder.name[1:]) if re.fullmatch(r"o\d+", folder.name) else 0
            files = tuple(files_in(folder, PHOTO_SUFFIXES))
            if not 1 <= number <= 50 or not files:
                raise InputError(f"{folder} is not a CORe50 object: frames in a folder o1 to o50")
            label = CORE50_CATEGORIES[(number - 1) // 5]
            recording = ObjectFiles(label if level == "category" else f"o{number}", folder, files)
            (test if int(name[1:]) in CORE50_TEST_SESSIONS else train).append(recording)
    if not train or not test:
        raise InputError(
            f"{root} needs CORe50's test sessions (3, 7 or 10) and another to train on"
        )
    return train, test
