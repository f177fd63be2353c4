"""A depth image as points in the base's frame, each with the colour that the head camera saw."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from focal_core.arrays import Array, Pose
from focal_core.camera import Camera
from focal_core.frames import Frame
from focal_core.poses import inverse, transform

_FOCAL_PX = 290
"""Finer depth is thinned out to this, which is Pepper's."""
_SAME_SURFACE = 0.03
"""Of the depth."""
_STEEP = 0.022
"""Of the depth, from one pixel to the next: a surface seen at under 9°."""
_SMOOTHING_PER_M = 0.006
_NOISE_A_PASS = 0.003
_MOST_PASSES = 4


@dataclass(frozen=True, eq=False)
class Cloud:
    """Arrays of the depth image's height and width, with NaN where it has no depth."""

    depth_m: Array
    points: Array
    camera: Camera
    camera_to_base: Pose

    @classmethod
    def of(cls, depth: Frame, camera_to_base: Pose) -> "Cloud":
        rays = depth.camera.rays_of_pixels() @ camera_to_base[:3, :3].T.astype(np.float32)
        points = rays * depth.pixels[..., None] + camera_to_base[:3, 3].astype(np.float32)
        return cls(depth.pixels, points, depth.camera, camera_to_base)


def fused_depth(frames: Sequence[Frame]) -> Frame:
    """One quieter depth image from those of a still scene."""
    camera = frames[-1].camera
    width = round(camera.width * min(1.0, _FOCAL_PX / camera.fx))
    height = round(camera.height * min(1.0, _FOCAL_PX / camera.fy))
    # Each pixel of the result takes up to two rows and two columns of every frame.
    rows, columns = (
        (
            (np.arange(new) + np.array([[0.25], [0.75]] if old > 1.7 * new else [[0.5]]))
            * old
            / new
        ).astype(int)
        for new, old in ((height, camera.height), (width, camera.width))
    )
    stack = np.stack(
        [frame.pixels[y].take(x, axis=1) for frame in frames for y in rows for x in columns],
        dtype=np.float32,
    )
    # At an outline the frames disagree, and their mean would float between two surfaces.
    on_nearest = stack < np.fmin.reduce(stack) * (1 + _SAME_SURFACE)
    with np.errstate(invalid="ignore"):
        depth_m = np.sum(stack, axis=0, where=on_nearest) / on_nearest.sum(axis=0, dtype="f4")
    depth_m[_is_flying(depth_m) | _is_flying(depth_m.T).T] = np.nan
    return Frame(_smoothed(depth_m), camera.resized(width, height), frames[-1].stamp_ns)


def _smoothed(depth_m: Array) -> Array:
    """As much as its noise needs. Inverse depth is linear across a plane, so this bends none."""
    nearness = np.nan_to_num(1 / depth_m)
    # The noise that matters is that on the table, which is among the nearest things in view.
    sample = nearness[::4]
    bends = np.abs(np.diff(sample, 2, axis=1))[sample[:, 1:-1] > np.percentile(sample, 75)]
    noise = float(np.median(bends)) if bends.size else 0.0
    for _ in range(min(_MOST_PASSES, 1 + int(noise / _NOISE_A_PASS))):
        nearness = cv2.bilateralFilter(nearness, 5, max(_SMOOTHING_PER_M, 2 * noise), 1.5)
    return 1 / np.where(np.isnan(depth_m), np.float32("nan"), nearness)


def _is_flying(depth_m: Array) -> Array:
    """Stereo smears an outline into pixels that hang between two surfaces."""
    steps = np.diff(np.log(depth_m), axis=0, prepend=np.float32("nan"), append=np.float32("nan"))
    return (np.minimum(steps[1:], steps[:-1]) > _STEEP) | (
        np.maximum(steps[1:], steps[:-1]) < -_STEEP
    )


def colours_at(points: Array, colour: Frame, colour_to_base: Pose) -> Array:
    """CIELAB, over 100, of each point (n x 3). Depth is not registered, so it is projected."""
    pixels = colour.camera.project(transform(inverse(colour_to_base), points)).round().astype(int)
    x, y = pixels.clip(0, (colour.camera.width - 1, colour.camera.height - 1)).T
    rgb = colour.pixels[y, x][None].astype(np.float32) / 255
    return cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab)[0] / 100
