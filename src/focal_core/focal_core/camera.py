"""The pinhole camera."""

import math
from dataclasses import dataclass

import numpy as np

from focal_core.arrays import Array


@dataclass(frozen=True)
class Camera:
    """Intrinsics in pixels. The optical frame has x right, y down and z ahead.

    As in ROS, the centre of the first pixel is (0, 0).
    """

    width: int
    height: int
    fx: float
    fy: float
    cx: float
    cy: float

    @classmethod
    def from_field_of_view(cls, width: int, height: int, horizontal_deg: float) -> "Camera":
        focal = width / 2 / math.tan(math.radians(horizontal_deg) / 2)
        return cls(width, height, focal, focal, (width - 1) / 2, (height - 1) / 2)

    @property
    def matrix(self) -> Array:
        return np.array([[self.fx, 0, self.cx], [0, self.fy, self.cy], [0, 0, 1]])

    def resized(self, width: int, height: int) -> "Camera":
        """The same field of view at another resolution."""
        sx, sy = width / self.width, height / self.height
        cx, cy = (self.cx + 0.5) * sx - 0.5, (self.cy + 0.5) * sy - 0.5
        return Camera(width, height, self.fx * sx, self.fy * sy, cx, cy)

    def project(self, points: Array) -> Array:
        """Pixels (... x 2) of points (... x 3). What is behind the camera lands far outside."""
        ahead = np.maximum(points[..., 2:], 1e-9)
        return points[..., :2] / ahead * (self.fx, self.fy) + (self.cx, self.cy)

    def rays(self, pixels: Array) -> Array:
        """The points (... x 3) at a depth of one that pixels (... x 2) show."""
        flat = (pixels - (self.cx, self.cy)) / (self.fx, self.fy)
        return np.concatenate([flat, np.ones_like(flat[..., :1])], axis=-1)

    def rays_of_pixels(self) -> Array:
        """The rays (height x width x 3) of the whole picture."""
        rays = np.ones((self.height, self.width, 3), np.float32)
        rays[..., 0] = (np.arange(self.width) - self.cx) / self.fx
        rays[..., 1] = (np.arange(self.height)[:, None] - self.cy) / self.fy
        return rays

    def shows(self, points: Array) -> bool:
        """Whether every one of the points is in the picture."""
        pixels = self.project(points) + 0.5
        return bool(np.all((pixels >= 0) & (pixels <= (self.width, self.height))))

    def box_around(self, points: Array, *, pad_px: float = 0.0) -> Array:
        """The box [x0, y0, x1, y1] around the points, cut to the picture."""
        pixels = self.project(points) + 0.5
        box = np.concatenate([pixels.min(axis=0) - pad_px, pixels.max(axis=0) + pad_px])
        return np.clip(box, 0, (self.width, self.height) * 2)
