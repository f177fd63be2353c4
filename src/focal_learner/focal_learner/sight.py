"""From a scene and its sweeps to features. The robot and a replay both see through this."""

import numpy as np

from focal_core.frames import Capture
from focal_core.scene import Scene
from focal_learner.method import Views
from focal_perception.embedder import Embedder


def glances_of(embedder: Embedder, scene: Scene) -> list[Views]:
    features = embedder.embed(found.crop for found in scene.objects)
    return [
        Views(row[None], (found.crop,), with_glance=True, track=found.track)
        for row, found in zip(features, scene.objects, strict=True)
    ]


def views_of(embedder: Embedder, capture: Capture, glance: Views) -> Views:
    """All the views of an object. Two of the sweep's pictures and the glance are for showing."""
    pictures = [view.picture for view in capture.views]
    if not pictures:
        return glance
    features = np.vstack([embedder.embed(pictures), glance.features])
    shown = (*pictures[:: (len(pictures) + 1) // 2], *glance.pictures)
    return Views(features, shown, with_glance=True, track=glance.track)
