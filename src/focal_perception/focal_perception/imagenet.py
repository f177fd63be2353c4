"""The input that networks pretrained on ImageNet expect."""

import torch
from timm.data import IMAGENET_DEFAULT_MEAN, IMAGENET_DEFAULT_STD
from torch import Tensor, nn


class ImagenetPixels(nn.Module):
    """From a batch of 8-bit pictures."""

    def __init__(self) -> None:
        super().__init__()
        self.mean, self.deviation = (
            nn.Parameter(torch.tensor(values), requires_grad=False)
            for values in (IMAGENET_DEFAULT_MEAN, IMAGENET_DEFAULT_STD)
        )

    def forward(self, pictures: Tensor) -> Tensor:
        return ((pictures / 255 - self.mean) / self.deviation).permute(0, 3, 1, 2)
