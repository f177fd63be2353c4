"""Each backbone as one torch module, from a batch of square 8-bit pictures to their features."""

from typing import Any

import timm
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from focal_perception.backbones import AVERAGE, Backbone, TrainedBackbone
from focal_perception.imagenet import ImagenetPixels
from focal_perception.models import damaged
from focal_perception.small_resnet import as_pixels, load_network

_CENTRE_SIGMA = 0.45
"""Of the weight on patches, in half-widths of the picture."""


def feature_network(backbone: Backbone) -> nn.Module:
    if isinstance(backbone, TrainedBackbone):
        return _Trained(load_network(backbone.path))
    if backbone.pooling == AVERAGE:
        return _Averaged(_pretrained(backbone))
    return _ClassAndCentre(_pretrained(backbone, img_size=backbone.side_px))


class _Trained(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, pictures: Tensor) -> tuple[Tensor]:
        return (normalize(self.network(as_pixels(pictures))),)


class _Averaged(nn.Module):
    def __init__(self, network: Any) -> None:
        super().__init__()
        self.pixels, self.network = ImagenetPixels(), network

    def forward(self, pictures: Tensor) -> tuple[Tensor]:
        return (self.network(self.pixels(pictures)),)


class _ClassAndCentre(nn.Module):
    def __init__(self, network: Any) -> None:
        super().__init__()
        self.pixels, self.network = ImagenetPixels(), network
        across = torch.linspace(-1, 1, network.patch_embed.grid_size[0])
        falloff = torch.exp(-(across**2) / (2 * _CENTRE_SIGMA**2))
        self.weights = nn.Parameter(torch.outer(falloff, falloff).flatten(), requires_grad=False)

    def forward(self, pictures: Tensor) -> tuple[Tensor]:
        tokens = self.network.forward_features(self.pixels(pictures))
        centre = self.weights @ tokens[:, self.network.num_prefix_tokens :]
        return (normalize(torch.cat([normalize(tokens[:, 0]), normalize(centre)], dim=1)),)


def _pretrained(backbone: Backbone, **options: Any) -> Any:
    weights = {"file": str(backbone.weights())}
    try:
        return timm.create_model(
            backbone.network,
            pretrained=True,
            pretrained_cfg_overlay=weights,
            num_classes=0,
            **options,
        )
    except Exception as error:  # safetensors and torch share no error class.
        raise damaged(backbone.model, error) from None
