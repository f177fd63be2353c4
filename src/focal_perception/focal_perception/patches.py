"""Cutting what rises above the table into small patches, each of one surface and one colour."""

import math
from dataclasses import dataclass

import numpy as np

from focal_core.arrays import Array, Pose
from focal_core.frames import Frame
from focal_perception.cloud import Cloud, colours_at

_MOST_PATCHES = 380
_LEAST_SIDE_PX = 4
_NORMAL_WEIGHT = 1.3
_COLOUR_WEIGHT = 1.5
_ROUNDS = 2


@dataclass(frozen=True, eq=False)
class Patches:
    """A row for each pixel of the mask. `labels` numbers the patches from 0."""

    rows: Array
    columns: Array
    points: Array
    normals: Array
    colours: Array
    labels: Array
    side_px: int

    @property
    def sizes(self) -> Array:
        return np.bincount(self.labels)

    def means(self, values: Array) -> Array:
        """Of values (pixels x k) over each patch."""
        return _means(values, self.labels)


def find_patches(cloud: Cloud, mask: Array, colour: Frame, colour_to_base: Pose) -> Patches:
    """k-means on place, normal and colour, with one seed in each cell of a grid (as in SLIC)."""
    rows, columns = np.nonzero(mask)
    points = cloud.points[rows, columns]
    normals, colours = _normals(cloud, rows, columns), colours_at(points, colour, colour_to_base)
    side_px = max(_LEAST_SIDE_PX, math.ceil(math.sqrt(len(rows) / _MOST_PATCHES)))
    side_m = side_px * np.median(cloud.depth_m[rows, columns]) / cloud.camera.fx
    place = (points - points.mean(axis=0)) / np.float32(side_m)
    features = np.hstack([place, _NORMAL_WEIGHT * normals, _COLOUR_WEIGHT * colours])
    stride = mask.shape[1] // side_px + 3
    cells = (rows // side_px + 1) * stride + columns // side_px + 1
    occupied, labels = np.unique(cells, return_inverse=True)
    seed_of = np.full(cells.max() + stride + 2, -1)
    seed_of[occupied] = np.arange(len(occupied))
    around = seed_of[occupied[:, None] + (stride * np.arange(-1, 2)[:, None] + (-1, 0, 1)).ravel()]
    around = np.where(around < 0, np.arange(len(occupied))[:, None], around)[labels]
    # A cell's mean may float between two surfaces, so its seed is the pixel nearest to that.
    off = ((features - _means(features, labels)[labels]) ** 2).sum(axis=1)
    order = np.lexsort((off, labels))
    centres = features[order[np.searchsorted(labels[order], np.arange(len(occupied)))]]
    for _ in range(_ROUNDS):
        likeness = (centres[around] @ features[..., None])[..., 0]
        likeness -= (centres**2).sum(axis=1)[around] / 2
        labels = around[np.arange(len(around)), likeness.argmax(axis=1)]
        kept = np.unique(labels)
        centres[kept] = _means(features, labels)[kept]
    labels = np.searchsorted(kept, labels)
    return Patches(rows, columns, points, normals, colours, labels, side_px)


def _means(values: Array, labels: Array) -> Array:
    sums = np.column_stack([np.bincount(labels, column) for column in values.T])
    return (sums / np.bincount(labels).clip(1)[:, None]).astype(np.float32)


def _normals(cloud: Cloud, rows: Array, columns: Array) -> Array:
    """Towards the camera. At an outline each tangent is taken on the side that has no jump."""
    height, width = cloud.depth_m.shape
    flat = cloud.points.reshape(-1, 3)
    here = flat[rows * width + columns]
    tangents = []
    for down, right in ((1, 0), (0, 1)):
        ahead, behind = (
            way
            * (
                flat[
                    (rows + way * down).clip(0, height - 1) * width
                    + (columns + way * right).clip(0, width - 1)
                ]
                - here
            )
            for way in (1, -1)
        )
        ahead, behind = np.nan_to_num(ahead, nan=9), np.nan_to_num(behind, nan=9)
        lengths = [np.einsum("ij,ij->i", step, step)[:, None] for step in (ahead, behind)]
        tangents.append(ahead * lengths[1] ** 2 + behind * lengths[0] ** 2)
        tangents[-1] /= lengths[0] ** 2 + lengths[1] ** 2 + np.float32(1e-20)
    normals = np.cross(*tangents)
    return normals / (np.sqrt(np.einsum("ij,ij->i", normals, normals))[:, None] + np.float32(1e-12))
