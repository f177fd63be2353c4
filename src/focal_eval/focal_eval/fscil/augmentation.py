"""Shifts, mirrors and smaller sizes, for a whole batch at once."""

import torch
from torch import Tensor
from torch.nn.functional import interpolate

from focal_perception.small_resnet import as_pixels


def augmented(pictures: Tensor, scale: float, random: torch.Generator) -> Tensor:
    """The network's input: each picture shifted by up to 1/16, and half of them mirrored."""
    count, side = pictures.shape[:2]
    shifts = torch.randint(-(side // 16), side // 16 + 1, (2, count, 1), generator=random)
    rows, columns = (torch.arange(side) + shifts).clamp(0, side - 1)
    columns = torch.where(torch.rand(count, 1, generator=random) < 0.5, columns.flip(1), columns)
    moved = pictures[torch.arange(count)[:, None, None], rows[:, :, None], columns[:, None]]
    return interpolate(as_pixels(moved), round(scale * side), mode="bilinear", antialias=True)
