"""From views to features."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from focal_core.arrays import Array, Picture
from focal_perception.backbones import DINOV2, Backbone
from focal_perception.inference.blueprint import Blueprint
from focal_perception.inference.choice import runner_for

if TYPE_CHECKING:
    from torch.nn import Module

_CALIBRATION_PICTURES = 16


class Embedder:
    """Its features serve one memory whether it is `tuned` or not. Any thread may use it."""

    def __init__(self, backbone: Backbone, *, tuned: bool = True) -> None:
        def build() -> "Module":
            from focal_perception.feature_networks import feature_network

            return feature_network(backbone)

        def calibration() -> Array:
            from focal_perception.dead_leaves import dead_leaves

            return np.stack([dead_leaves(seed, side_px) for seed in range(_CALIBRATION_PICTURES)])

        self._side_px = side_px = backbone.side_px
        name = f"{backbone.network}: {backbone.preprocessing}"
        example = np.zeros((side_px, side_px, 3), np.uint8)
        ranges = calibration if backbone == DINOV2 else None
        blueprint = Blueprint(name, backbone.weights(), build, example, calibration=ranges)
        self._run = runner_for(blueprint, tuned=tuned)

    def embed(self, pictures: Iterable[Picture]) -> Array:
        """One row of float32 features for each picture."""
        rows = [row for (row,) in self._run(squared(one, self._side_px) for one in pictures)]
        return np.array(rows) if rows else np.empty((0, 0), np.float32)


def squared(picture: Picture, side_px: int) -> Picture:
    return np.asarray(Image.fromarray(picture).resize((side_px,) * 2, Image.Resampling.BICUBIC))
