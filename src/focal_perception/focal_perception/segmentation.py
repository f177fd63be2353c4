"""Splitting what rises above the table top into separate things, whatever their class."""

import warnings
from collections.abc import Sequence

import cv2
import numpy as np
from scipy import ndimage
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from focal_core.arrays import Array
from focal_core.poses import unit
from focal_core.scene import Prism
from focal_perception.table_plane import TablePlane

_MIN_RISE_M = 0.003
_NOISE_SIGMAS = 4.0
_MIN_PIXELS = 14
_OVERHANG_M = 0.04
_FRAGMENT_PIXELS = 70
_FRAGMENT_GAP_M = 0.05
_CELL_M = 0.008
_DEPTH_JUMP_M = 0.03


def fused_depth(depths_m: Sequence[Array]) -> Array:
    """One quieter depth image from several of a still scene."""
    stack = np.stack(depths_m)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # for pixels that no frame measured
        mean = np.nanmean(stack, axis=0)
        # At an outline the frames disagree, and their mean would float between two surfaces.
        nearest = np.nanmin(stack, axis=0)
        return np.where(np.nanmax(stack, axis=0) - nearest > _DEPTH_JUMP_M, nearest, mean)


def segments(points: Array, plane: TablePlane) -> list[Array]:
    """The points (n x 3) of each thing over the table. Points are height x width x 3."""
    rise_m = points[..., 2] - plane.z_at(points)
    noise_m = 1.48 * np.median(np.abs(rise_m[plane.on_top]))
    above = rise_m > max(_MIN_RISE_M, _NOISE_SIGMAS * noise_m)
    above[above] = plane.depth_inside(points[above]) > -_OVERHANG_M
    # Lone pixels are noise, and would join things that stand apart.
    above &= cv2.boxFilter(above.astype(np.uint8), -1, (3, 3), normalize=False) >= 3
    if not above.any():
        return []
    groups = _groups(points, above)
    found = points[above]
    sizes = np.bincount(groups)
    parts = [found[groups == group] for group in np.argsort(-sizes) if sizes[group] >= 3]
    return [whole for whole in _with_fragments_joined(parts) if len(whole) >= _MIN_PIXELS]


def prism_around(points: Array, plane: TablePlane) -> Prism:
    """The solid that holds a segment, and the back of it that the camera cannot see."""
    flat = points[:, :2]
    hull = cv2.convexHull(np.vstack([flat, flat + _hidden_back(points)]).astype(np.float32))
    outline = cv2.approxPolyDP(hull, 0.002, True)[:, 0].astype(float)
    bottom_m = plane.z_at(outline.mean(axis=0))
    footprint = np.column_stack([outline, np.full(len(outline), bottom_m)])
    return Prism(footprint, float(points[:, 2].max() - bottom_m))


def _with_fragments_joined(parts: list[Array]) -> list[Array]:
    """Join each small part to a much larger one close by. The parts come largest first.

    A handle or a blade is often too thin for depth where it meets the rest of its object.
    """
    wholes: list[Array] = []
    for part in parts:
        for index, whole in enumerate(wholes):
            small = len(part) < min(_FRAGMENT_PIXELS, len(whole) / 2)
            if small and cdist(part[:, :2], whole[:, :2]).min() < _FRAGMENT_GAP_M:
                wholes[index] = np.vstack([whole, part])
                break
        else:
            wholes.append(part)
    return wholes


def _hidden_back(points: Array) -> Array:
    """How far a rounded thing goes on behind what is seen: as far past its top as before it."""
    away = unit(points[:, :2].mean(axis=0))
    ahead_m, across_m = points[:, :2] @ away, points[:, :2] @ (-away[1], away[0])
    top_m = np.median(ahead_m[points[:, 2] > points[:, 2].max() - 0.01])
    missing_m = 2 * top_m - ahead_m.min() - ahead_m.max()
    return away * np.clip(missing_m, 0, 0.4 * min(np.ptp(across_m), np.ptp(points[:, 2])))


def _groups(points: Array, mask: Array) -> Array:
    """A group for each point of the mask.

    Points go together if they touch when seen from above, which joins an object's hidden parts,
    or are neighbours in the image with no jump between them, which joins a top seen edge-on.
    """
    cells = (points[mask][:, :2] / _CELL_M).astype(int)
    cells -= cells.min(axis=0)
    occupied = np.zeros(cells.max(axis=0) + 2, np.uint8)
    occupied[tuple(cells.T)] = 1
    patches, count = ndimage.label(cv2.dilate(occupied, np.ones((2, 2))), np.ones((3, 3)))
    patch_of = np.zeros(mask.shape, int)
    patch_of[mask] = patches[tuple(cells.T)]
    joined = mask[1:] & mask[:-1]
    joined &= np.linalg.norm(points[1:] - points[:-1], axis=-1) < _DEPTH_JUMP_M
    links = (np.ones(joined.sum()), (patch_of[1:][joined], patch_of[:-1][joined]))
    _, group_of = connected_components(coo_matrix(links, shape=(count + 1,) * 2), directed=False)
    return group_of[patch_of[mask]]
