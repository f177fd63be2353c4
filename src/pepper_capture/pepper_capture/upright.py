"""Cutting an upright view of an object out of a frame, however the camera was turned."""

import cv2
import numpy as np

from focal_core.arrays import Pose
from focal_core.frames import Frame, View
from focal_core.poses import unit
from focal_core.scene import Prism

VIEW_PX = 224
_MARGIN_M = 0.02
_MARGIN_SHARE = 0.1
"""Of the footprint's length: depth misses thin parts, and a handle that is turned away."""


def upright_view(frame: Frame, camera_to_scene: Pose, shape: Prism, *, camera: str) -> View:
    """What a level camera at the same place would see, aimed at the shape and zoomed to fit it."""
    position = camera_to_scene[:3, 3]
    ahead = unit(shape.centre - position)
    right = unit(np.cross(ahead, (0, 0, 1)))
    level_to_scene = np.column_stack([right, np.cross(ahead, right), ahead])
    corners = (shape.corners - position) @ level_to_scene
    margin_m = _MARGIN_M + _MARGIN_SHARE * np.ptp(shape.footprint, axis=0).max()
    low = ((corners[:, :2] - margin_m) / corners[:, 2:]).min(axis=0)
    high = ((corners[:, :2] + margin_m) / corners[:, 2:]).max(axis=0)
    focal_px = VIEW_PX / (high - low).max()
    cx, cy = (VIEW_PX - 1) / 2 - focal_px * (low + high) / 2
    frame_to_view = (
        np.array([[focal_px, 0, cx], [0, focal_px, cy], [0, 0, 1]])
        @ level_to_scene.T
        @ camera_to_scene[:3, :3]
        @ np.linalg.inv(frame.camera.matrix)
    )
    # Warping does not filter, so warp to twice the size and average down.
    doubled = np.array([[2, 0, 0.5], [0, 2, 0.5], [0, 0, 1]]) @ frame_to_view
    large = cv2.warpPerspective(
        frame.pixels, doubled, (2 * VIEW_PX,) * 2, borderMode=cv2.BORDER_REPLICATE
    )
    picture = cv2.resize(large, (VIEW_PX,) * 2, interpolation=cv2.INTER_AREA)
    return View(picture, camera, frame.stamp_ns, frame_to_view)
