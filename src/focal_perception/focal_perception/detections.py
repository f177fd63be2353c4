"""What the detectors share: the size of their input, and which of their boxes are objects."""

from collections.abc import Sequence

import numpy as np
import torch
from PIL import Image
from torchvision.ops import nms

from focal_core.arrays import Array, Picture

_NOT_OBJECTS = ("person", "dining table", "chair", "couch", "bed", "bench")
_SAME_IOU = 0.4


def scaled(picture: Picture, longest_side_px: int) -> Picture:
    size = np.array(picture.shape[1::-1]) * longest_side_px / max(picture.shape[:2])
    return np.asarray(Image.fromarray(picture).resize(tuple(size.round().clip(1).astype(int))))


def object_boxes(boxes: torch.Tensor, scores: torch.Tensor, names: Sequence[str]) -> list[Array]:
    """The surest first. The networks suppress overlaps only within a class, if at all."""
    wanted = torch.tensor([name not in _NOT_OBJECTS for name in names], dtype=torch.bool)
    boxes = boxes[wanted]
    return list(boxes[nms(boxes, scores[wanted], _SAME_IOU)].double().numpy())
