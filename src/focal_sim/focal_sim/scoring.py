"""Judging a round by what Gazebo knows and the robot does not."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from focal_core.arrays import Array, Pose
from focal_core.boxes import match
from focal_core.frames import Capture, View
from focal_core.pepper import HAND_CAMERA, HEAD_CAMERA
from focal_core.poses import angles_between, inverse, transform, unit
from focal_core.scene import Scene
from focal_sim.layout import Placed


@dataclass(frozen=True)
class SweepScore:
    """`whole` counts the hand-camera views that hold all of the object; they span `span_deg`."""

    object: str | None
    views: int
    whole: int
    span_deg: float
    out_of_reach: str


def true_boxes(row: Sequence[Placed], head_to_world: Pose) -> list[Array]:
    """In the head camera's picture, hidden parts included."""
    to_camera = inverse(head_to_world)
    return [HEAD_CAMERA.intrinsics.box_around(transform(to_camera, one.vertices)) for one in row]


def identify(
    scene: Scene, row: Sequence[Placed], head_to_world: Pose, *, min_iou: float
) -> dict[int, Placed]:
    """The true object behind each of the scene's that has one."""
    truth = true_boxes(row, head_to_world)
    pairs = match([found.box for found in scene.objects], truth, min_iou=min_iou)
    return {index: row[true_index] for index, true_index in pairs.items()}


def score_sweep(
    capture: Capture, placed: Placed | None, hand_to_world_at: Callable[[int], Pose]
) -> SweepScore:
    views = [view for view in capture.views if view.camera == "hand"]
    if placed is None:
        return SweepScore(None, len(views), 0, 0.0, capture.out_of_reach)
    poses = [hand_to_world_at(view.stamp_ns) for view in views]
    vertices = placed.vertices
    centre = (vertices.min(axis=0) + vertices.max(axis=0)) / 2
    sides = [
        pose[:3, 3] - centre
        for view, pose in zip(views, poses, strict=True)
        if _holds_whole(view, transform(inverse(pose), vertices))
    ]
    span_deg = math.degrees(angles_between(unit(np.array(sides))).max()) if sides else 0.0
    return SweepScore(
        placed.thing.name, len(views), len(sides), round(span_deg, 1), capture.out_of_reach
    )


def _holds_whole(view: View, vertices_in_camera: np.ndarray) -> bool:
    """Whether every vertex is inside both the camera's frame and the crop."""
    camera = HAND_CAMERA.intrinsics
    if not camera.shows(vertices_in_camera):
        return False
    in_view = cv2.perspectiveTransform(camera.project(vertices_in_camera)[None], view.frame_to_view)
    return bool(np.all((in_view >= -0.5) & (in_view <= len(view.picture) - 0.5)))
