"""From a scene and its sweeps to features. The robot and a replay both see through this."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from focal_core.arrays import Array, Picture
from focal_core.frames import Capture
from focal_core.scene import Scene, TableObject
from focal_learner.method import Views
from focal_perception.embedder import Embedder

_RENEWED = 2
"""Of the objects that a live view has seen before, so many are embedded anew in each frame."""


def glances_of(embedder: Embedder, scene: Scene) -> list[Views]:
    features = embedder.embed(found.crop for found in scene.objects)
    return list(map(_glance, scene.objects, features))


class LiveGlances:
    """Glances for frame after frame. The tracker vouches for an object between its turns."""

    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._rows: dict[int, Array] = {}
        """By track, the stalest first."""

    def of(self, scene: Scene) -> list[Views]:
        tracks = [found.track for found in scene.objects]
        known = [(track, row) for track, row in self._rows.items() if track and track in tracks]
        kept = dict(known[_RENEWED:])
        due = [found for found in scene.objects if found.track not in kept]
        fresh = dict(zip(due, self._embedder.embed(found.crop for found in due), strict=True))
        self._rows = kept | {found.track: row for found, row in fresh.items()}
        return [_glance(x, fresh[x] if x in fresh else kept[x.track]) for x in scene.objects]


class SweepSight:
    """Embeds a sweep's pictures on a thread of its own, if it is shown them as they are taken."""

    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._worker = ThreadPoolExecutor(1)
        self._begun: dict[bytes, Future[Array]] = {}

    def show(self, picture: Picture) -> None:
        """From any thread."""
        self._begun[picture.tobytes()] = self._worker.submit(self._embedder.embed, [picture])

    def views_of(self, capture: Capture, glance: Views) -> Views:
        """All the views of an object. Two of its pictures and the glance are for showing."""
        pictures = [view.picture for view in capture.views]
        if not pictures:
            return glance
        features = np.vstack([*self._rows_of(pictures), glance.features])
        shown = (*pictures[:: (len(pictures) + 1) // 2], *glance.pictures)
        return Views(features, shown, with_glance=True, track=glance.track)

    def _rows_of(self, pictures: Sequence[Picture]) -> list[Array]:
        begun = [self._begun.get(picture.tobytes()) for picture in pictures]
        rest = iter(
            self._embedder.embed(x for x, at in zip(pictures, begun, strict=True) if not at)
        )
        return [work.result() if work else next(rest) for work in begun]


def _glance(found: TableObject, row: Array) -> Views:
    return Views(row[None], (found.crop,), with_glance=True, track=found.track)
