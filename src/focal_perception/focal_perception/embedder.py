"""From views to features."""

import itertools
from collections.abc import Iterable
from typing import Any

import numpy as np
import timm
import torch
from PIL import Image
from timm.data import IMAGENET_DEFAULT_MEAN, IMAGENET_DEFAULT_STD
from torch.nn.functional import normalize

from focal_core.arrays import Array, Picture
from focal_perception.backbones import AVERAGE, Backbone, TrainedBackbone
from focal_perception.models import damaged, weights_path
from focal_perception.small_resnet import as_pixels, load_network

_BATCH = 8
_CENTRE_SIGMA = 0.45
"""Of the weight on patches, in half-widths of the picture."""


class Embedder:
    def __init__(self, backbone: Backbone) -> None:
        self._backbone = backbone
        self._network: Any = (
            load_network(backbone.path)
            if isinstance(backbone, TrainedBackbone)
            else _pretrained(backbone)
        )

    def embed(self, pictures: Iterable[Picture]) -> Array:
        """One row of float32 features for each picture."""
        squares = (squared(one, self._backbone.side_px) for one in pictures)
        features = []
        while batch := list(itertools.islice(squares, _BATCH)):
            features.append(self._features(np.stack(batch)))
        return np.concatenate(features) if features else np.empty((0, 0), np.float32)

    @torch.inference_mode()
    def _features(self, batch: Array) -> Array:
        if isinstance(self._backbone, TrainedBackbone):
            return normalize(self._network(as_pixels(torch.from_numpy(batch)))).numpy()
        mean, deviation = torch.tensor(IMAGENET_DEFAULT_MEAN), torch.tensor(IMAGENET_DEFAULT_STD)
        pixels = ((torch.from_numpy(batch) / 255 - mean) / deviation).permute(0, 3, 1, 2)
        if self._backbone.pooling == AVERAGE:
            return self._network(pixels).numpy()
        tokens = self._network.forward_features(pixels)
        across = torch.linspace(-1, 1, self._network.patch_embed.grid_size[0])
        falloff = torch.exp(-(across**2) / (2 * _CENTRE_SIGMA**2))
        centre = (
            torch.outer(falloff, falloff).flatten() @ tokens[:, self._network.num_prefix_tokens :]
        )
        return normalize(torch.cat([normalize(tokens[:, 0]), normalize(centre)], dim=1)).numpy()


def squared(picture: Picture, side_px: int) -> Picture:
    return np.asarray(Image.fromarray(picture).resize((side_px,) * 2, Image.Resampling.BICUBIC))


def _pretrained(backbone: Backbone) -> Any:
    path = weights_path(backbone.model)
    size = {} if backbone.pooling == AVERAGE else {"img_size": backbone.side_px}
    try:
        return timm.create_model(
            backbone.network,
            pretrained=True,
            pretrained_cfg_overlay={"file": str(path)},
            num_classes=0,
            **size,
        ).eval()
    except Exception as error:  # safetensors and torch share no error class.
        raise damaged(backbone.model, error) from None
