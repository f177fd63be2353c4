"""What the detectors share: the size of their input, and which of their boxes are objects."""

import cv2
import numpy as np
from PIL import Image

from focal_core.arrays import Array, Picture

NOT_OBJECTS = ("person", "dining table", "chair", "couch", "bed", "bench")
_SAME_IOU = 0.4
_MOST_CANDIDATES = 1000


def scaled(picture: Picture, longest_side_px: int) -> Picture:
    size = np.array(picture.shape[1::-1]) * longest_side_px / max(picture.shape[:2])
    return np.asarray(Image.fromarray(picture).resize(tuple(size.round().clip(1).astype(int))))


def object_boxes(boxes: Array, scores: Array, picture: Picture) -> list[Array]:
    """One box for each object, whatever its class, cut to the picture; the surest first."""
    boxes = boxes.astype(float).clip(0, picture.shape[1::-1] * 2)
    sized = np.column_stack([boxes[:, :2], boxes[:, 2:] - boxes[:, :2]])
    kept = cv2.dnn.NMSBoxes(sized, scores, 0, _SAME_IOU, top_k=_MOST_CANDIDATES)
    return [boxes[index] for index in kept if np.all(sized[index, 2:] > 0)]
