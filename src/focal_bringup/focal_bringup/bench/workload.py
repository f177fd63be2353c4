"""What the benchmark works on. It is all made up, since time hardly depends on content."""

import itertools
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image

from focal_core.arrays import Picture
from focal_core.frames import Capture, View
from focal_core.kinematics import Kinematics
from focal_core.poses import unit
from focal_eval.bags.recorded_round import Name, Played, RecordedRound
from focal_learner.knowledge import Knowledge
from focal_learner.method import Views
from focal_learner.profiles import Profile
from focal_perception.embedder import Embedder, squared
from focal_perception.finders import DepthFinder
from focal_perception.localizer import Localizer
from focal_sim.block_scenes import block, frames_of
from pepper_capture.settings import SweepSettings
from pepper_capture.upright import VIEW_PX

PAPER_VIEWS = 57
_OUR_VIEWS = SweepSettings.views + 1
"""The head camera adds one from close by."""
_PHOTOS = 10
_PHOTO_PX = (1600, 1200)
_LESSONS_A_CLASS = 12
_PLACES_M = (-0.36, -0.18, 0.0, 0.18, 0.36)


@dataclass(frozen=True)
class Workload:
    """`scale` multiplies the lessons, the photos and the rounds of a bag."""

    profile: Profile
    folder: Path
    usual_lessons: int
    scale: int = 1

    @property
    def views(self) -> int:
        """In a sweep."""
        return PAPER_VIEWS if self.profile.name == "paper" else _OUR_VIEWS

    @cached_property
    def embedder(self) -> Embedder:
        return self.profile.embedder()

    @cached_property
    def photos(self) -> list[Path]:
        paths = [self.folder / f"{number}.jpg" for number in range(_PHOTOS * self.scale)]
        for number, path in enumerate(paths):
            Image.fromarray(picture(number)).resize(_PHOTO_PX).save(path, quality=90)
        return paths

    def memory(self) -> Path:
        """A fresh copy, to be changed at will."""
        return Path(shutil.copy(self._memory, self.folder / "memory.db"))

    def lessons(self, seed: int) -> Iterator[tuple[str, Views]]:
        """Features as long as the backbone's, in classes, objects and views that part as its do."""
        (real,) = self.embedder.embed([picture(0)])
        classes = max(1, self.usual_lessons * self.scale // _LESSONS_A_CLASS)
        centres = np.random.default_rng(0).standard_normal((classes, len(real)), np.float32)
        random, shown = np.random.default_rng([seed, 1]), (squared(picture(0), 96),)
        for number in itertools.cycle(range(classes)):
            own, *views = random.standard_normal((1 + self.views, len(real)), np.float32)
            rows = unit(centres[number] + 0.4 * own + 0.25 * np.array(views)) * np.linalg.norm(real)
            yield f"class {number}", Views(rows, shown, with_glance=True)

    def tables(self) -> Iterator[RecordedRound]:
        """Each has five new objects, with a sweep and a name for every one."""
        kinematics = Kinematics()
        for number in itertools.count():
            random = np.random.default_rng([number, 2])
            blocks = [
                block(random.uniform(0.03, 0.2), y_m, random.uniform(0.05, (0.1, 0.1, 0.2)))
                for y_m in _PLACES_M
            ]
            colours, depths, body = frames_of(
                kinematics, blocks, colours=list(random.integers(256, size=(len(blocks), 3)))
            )
            scene = Localizer(DepthFinder(), kinematics).locate(colours, depths, body)
            boxes = [found.box for found in scene.objects]
            yield RecordedRound(
                colours * 3,
                depths,
                body,
                Played(self.profile.name, self.profile.sweep, seed=number),
                boxes,
                {index: self._capture(number, index) for index in range(len(boxes))},
                [Name(box, f"block {number}.{index}") for index, box in enumerate(boxes)],
            )

    def _capture(self, table: int, index: int) -> Capture:
        pictures = (picture(table, index, number) for number in range(self.views))
        return Capture(index, tuple(View(one, "hand", 0, np.eye(3)) for one in pictures))

    @cached_property
    def _memory(self) -> Path:
        path = self.folder / "taught.db"
        lessons = itertools.islice(self.lessons(0), self.usual_lessons * self.scale)
        Knowledge(self.profile.method, self.profile.memory(path)).teach(lessons)
        return path


def picture(*seed: int) -> Picture:
    return squared(np.random.default_rng(seed).integers(256, size=(12, 12, 3), dtype="u1"), VIEW_PX)
