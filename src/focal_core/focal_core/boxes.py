"""Boxes [x0, y0, x1, y1], measured along the edges of pixels."""

from collections.abc import Sequence

import numpy as np

from focal_core.arrays import Array

FOUND_IOU = 0.5
"""From this overlap on, a box counts as having found a true object."""


def overlaps(first: Sequence[Array], second: Sequence[Array]) -> Array:
    """Intersection over union of each box of the first list with each of the second."""
    a, b = np.reshape(first, (-1, 1, 4)), np.reshape(second, (1, -1, 4))
    sides = np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])
    shared = sides.clip(0).prod(axis=-1)
    areas = (a[..., 2:] - a[..., :2]).prod(axis=-1) + (b[..., 2:] - b[..., :2]).prod(axis=-1)
    return shared / np.maximum(areas - shared, 1e-9)


def match(first: Sequence[Array], second: Sequence[Array], *, min_iou: float) -> dict[int, int]:
    """Pair boxes one to one, best overlap first. Maps indices of the first to the second's."""
    iou = overlaps(first, second)
    pairs: dict[int, int] = {}
    while iou.size and iou.max() >= min_iou:
        row, column = np.unravel_index(iou.argmax(), iou.shape)
        pairs[int(row)] = int(column)
        iou[row, :] = iou[:, column] = -1
    return pairs
