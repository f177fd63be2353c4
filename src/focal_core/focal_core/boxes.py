"""Boxes [x0, y0, x1, y1], measured along the edges of pixels."""

from collections.abc import Sequence

import numpy as np

from focal_core.arrays import Array

FOUND_IOU = 0.5
"""From this overlap on, a box counts as having found a true object."""


def overlaps(first: Sequence[Array], second: Sequence[Array]) -> Array:
    """Intersection over union of each box of the first list with each of the second."""
    shared, first_areas, second_areas = _areas(first, second)
    return shared / np.maximum(first_areas + second_areas - shared, 1e-9)


def covered(first: Sequence[Array], second: Sequence[Array]) -> Array:
    """The share of each box of the first list that each of the second covers."""
    shared, first_areas, _ = _areas(first, second)
    return shared / np.maximum(first_areas, 1e-9)


def match(first: Sequence[Array], second: Sequence[Array], *, min_iou: float) -> dict[int, int]:
    """Pair boxes one to one, best overlap first. Maps indices of the first to the second's."""
    iou = overlaps(first, second)
    pairs: dict[int, int] = {}
    while iou.size and iou.max() >= min_iou:
        row, column = np.unravel_index(iou.argmax(), iou.shape)
        pairs[int(row)] = int(column)
        iou[row, :] = iou[:, column] = -1
    return pairs


def _areas(first: Sequence[Array], second: Sequence[Array]) -> tuple[Array, Array, Array]:
    a, b = np.reshape(first, (-1, 1, 4)), np.reshape(second, (1, -1, 4))
    sides = np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])
    own = [(boxes[..., 2:] - boxes[..., :2]).prod(axis=-1) for boxes in (a, b)]
    return sides.clip(0).prod(axis=-1), own[0], own[1]
