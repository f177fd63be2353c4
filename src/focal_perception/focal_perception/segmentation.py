"""Splitting what rises above the table top into separate things, whatever their class."""

from dataclasses import dataclass

import cv2
import numpy as np

from focal_core.arrays import Array, Pose
from focal_core.frames import Frame
from focal_core.poses import unit
from focal_core.scene import Prism
from focal_perception.cloud import Cloud
from focal_perception.grouping import group
from focal_perception.patch_graph import patch_graph
from focal_perception.patches import find_patches
from focal_perception.table_plane import TablePlane

_MIN_RISE_M = 0.003
_MAX_RISE_M = 0.8
_NOISE_SIGMAS = 3.5
_MIN_PIXELS = 12
_AROUND_M = 0.15
"""What is this near the table is looked at too, to tell an arm or a wall from an object."""
_REACHING_M = 0.11
_OVERHANG_M = 0.04
_EDGE_M = 0.015
_JUMP_M = 0.04
_WALL_PIXELS = 400


@dataclass(frozen=True, eq=False)
class Segment:
    """The points (n x 3) of one thing that lie over the table."""

    points: Array
    is_object: bool
    """False for what looks like a person, a wall or noise, or reaches in from beside the table."""


def segments(cloud: Cloud, plane: TablePlane, colour: Frame, colour_to_base: Pose) -> list[Segment]:
    mask, beside = masks_over(cloud, plane)
    found = [Segment(cloud.points[one].astype(float), False) for one in beside if one.sum() > 3]
    if not mask.any():
        return found
    patches = find_patches(cloud, mask, colour, colour_to_base)
    groups, stray = group(patch_graph(patches, cloud, plane))
    inside_m = plane.depth_inside(patches.means(patches.points))
    on_border = np.pad(np.zeros(np.subtract(mask.shape, 8), bool), 4, constant_values=True)
    for number, chance in enumerate(stray):
        members = groups == number
        points = patches.points[(members & (inside_m > -_AROUND_M / 2))[patches.labels]]
        if len(points) >= _MIN_PIXELS and inside_m[members].max() > -_OVERHANG_M:
            stands = np.average(inside_m[members], weights=patches.sizes[members]) > -0.01
            reaches_in = inside_m[members].min() < -_REACHING_M
            # A shoe can look like a hand, but no hand ends on the table without its arm.
            own = members[patches.labels]
            is_alone = (
                inside_m[members].min() > _EDGE_M
                and np.ptp(points[:, 2]) > _EDGE_M
                and not on_border[patches.rows[own], patches.columns[own]].any()
            )
            is_object = (chance < 0.5 or is_alone) and stands and not reaches_in
            found.append(Segment(points.astype(float), bool(is_object)))
    return found


def masks_over(cloud: Cloud, plane: TablePlane) -> tuple[Array, list[Array]]:
    """The pixels of what stands on the table or reaches over it, and of each thing beside it."""
    rise_m = cloud.points[..., 2] - plane.z_at(cloud.points)
    above = (rise_m > least_rise_m(plane)) & (rise_m < _MAX_RISE_M)
    inside_m = np.full(above.shape, -np.inf, np.float32)
    inside_m[above] = plane.depth_inside(cloud.points[above])
    above = inside_m > -_AROUND_M
    # Lone pixels are noise.
    above &= cv2.boxFilter(above.astype(np.uint8), -1, (3, 3), normalize=False) >= 3
    jumps = cv2.morphologyEx(np.nan_to_num(cloud.depth_m), cv2.MORPH_GRADIENT, None) > _JUMP_M
    count, surfaces = cv2.connectedComponents((above & ~jumps).astype(np.uint8), connectivity=4)
    over = np.bincount(surfaces[inside_m > _EDGE_M], minlength=count)
    sizes = np.bincount(surfaces.ravel())
    beside = []
    for number in 1 + np.flatnonzero((sizes[1:] > _WALL_PIXELS) & (over[1:] < 0.01 * sizes[1:])):
        surface = cv2.dilate((surfaces == number).astype(np.uint8), None, iterations=2) > 0
        beside.append((surfaces == number) & (inside_m > -_OVERHANG_M))
        above &= ~surface | (inside_m > _EDGE_M)
    return above & (above.sum() >= _MIN_PIXELS), beside


def least_rise_m(plane: TablePlane) -> float:
    """Anything lower is lost in the noise of the top."""
    return max(_MIN_RISE_M, _NOISE_SIGMAS * plane.noise_m)


def prism_around(points: Array, plane: TablePlane) -> Prism:
    """The solid that holds a segment, the back of it that is not seen, and all below it."""
    flat = points[:, :2]
    hull = cv2.convexHull(np.vstack([flat, flat + _hidden_back(points)]).astype(np.float32))
    outline = cv2.approxPolyDP(hull, 0.002, True)[:, 0].astype(float)
    bottom_m = plane.z_at(outline.mean(axis=0))
    footprint = np.column_stack([outline, np.full(len(outline), bottom_m)])
    return Prism(footprint, float(points[:, 2].max() - bottom_m))


def _hidden_back(points: Array) -> Array:
    """How far a rounded thing goes on behind what is seen: as far past its top as before it."""
    away = unit(points[:, :2].mean(axis=0))
    ahead_m, across_m = points[:, :2] @ away, points[:, :2] @ (-away[1], away[0])
    top_m = np.median(ahead_m[points[:, 2] > points[:, 2].max() - 0.01])
    missing_m = 2 * top_m - ahead_m.min() - ahead_m.max()
    return away * np.clip(missing_m, 0, 0.4 * min(np.ptp(across_m), np.ptp(points[:, 2])))
