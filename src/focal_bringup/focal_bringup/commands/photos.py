"""`focal teach` and `focal recognize`, which need no ROS."""

import json
import shlex
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from focal_bringup.commands.options import BackboneOption, JsonOption, MemoryOption, ProfileOption
from focal_core.errors import InputError
from focal_core.folders import ObjectFiles, objects_in
from focal_core.labels import clean_label
from focal_core.limits import check_views

if TYPE_CHECKING:
    from focal_core.arrays import Picture

_CHUNK = 32


def teach(
    label: Annotated[str | None, typer.Argument(help="The object's name.")] = None,
    images: Annotated[
        list[Path] | None, typer.Argument(help="Photos of one object, or a folder of them.")
    ] = None,
    dataset: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Teach each object folder of DIR/<class>/ instead."),
    ] = None,
    profile: ProfileOption = "default",
    memory: MemoryOption = None,
    backbone: BackboneOption = None,
) -> None:
    """Teach from photos. If any cannot be read, nothing is taught."""
    from focal_core.photos import PHOTO_SUFFIXES, check_photo, photos_in
    from focal_core.progress import tracked
    from focal_core.spelling import near_miss
    from focal_learner.learner import Learner
    from focal_learner.wording import counted, objection

    if dataset is not None and label is None:
        objects = objects_in(dataset, PHOTO_SUFFIXES, kind="picture")
    elif dataset is None and label is not None and images:
        objects = [ObjectFiles(clean_label(label), images[0], tuple(photos_in(images)))]
    else:
        raise InputError("give either a name and its photos, or --dataset DIR")
    check_views(max(len(one.files) for one in objects))
    for file in (file for one in objects for file in one.files):
        check_photo(file)
    learner = Learner(memory, profile=profile, backbone=backbone)
    knowledge = learner.current_knowledge()
    known = list(knowledge.method.labels)
    learner.prepare()
    lessons = knowledge.teach(
        (one.label, learner.views_of(one.files)) for one in tracked(objects, "Learning")
    )
    for name in dict.fromkeys(one.label for one in objects):
        if meant := near_miss(name, known):
            file_option = ["--memory", str(learner.memory.path)]
            cure = shlex.join(["focal", "memory", "rename", *file_option, "--", name, meant])
            print(f"focal: {name} is new; did you mean {meant}? If so: {cure}", file=sys.stderr)
    for lesson, one in zip(lessons, objects, strict=True):
        print(f"learned {lesson.label} from {counted(len(one.files), 'photo')}")
        if rival := knowledge.contradiction(lesson):
            print(f"focal: {one.path}: {objection(lesson.label, rival)}", file=sys.stderr)


def recognize(
    images: Annotated[list[Path], typer.Argument(help="Photos, or folders of them.")],
    as_json: JsonOption = False,
    profile: ProfileOption = "default",
    memory: MemoryOption = None,
    backbone: BackboneOption = None,
) -> None:
    """Name the object in each photo. One that cannot be read is named, and the rest go on."""
    from focal_core.photos import photos_in, read_photo
    from focal_learner.learner import Learner
    from focal_learner.method import Views

    files = photos_in(images)
    learner = Learner(memory, profile=profile, backbone=backbone)
    knowledge = learner.current_knowledge()
    if not knowledge.lesson_count:
        raise InputError(
            f"the memory {learner.memory.path} holds no lesson; give it one with focal teach"
        )
    failed = False

    def pictures(chunk: list[Path], read: list[Path]) -> Iterator["Picture"]:
        """One is decoded while the last are embedded."""
        nonlocal failed
        for file in chunk:
            try:
                yield read_photo(file)
                read.append(file)
            except InputError as error:
                print(f"focal: {error}", file=sys.stderr)
                failed = True

    for start in range(0, len(files), _CHUNK):
        read: list[Path] = []
        features = learner.embedder.embed(pictures(files[start : start + _CHUNK], read))
        for file, row in zip(read, features, strict=True):
            found = knowledge.method.recognise(Views(row[None]))
            if as_json:
                print(json.dumps({"path": str(file), **asdict(found)}))
            elif found.label is None:
                print(f"{file}: I don't know this one (nearest: {found.best})")
            else:
                print(f"{file}: {found.label} ({found.confidence:.0%})")
    raise typer.Exit(int(failed))
