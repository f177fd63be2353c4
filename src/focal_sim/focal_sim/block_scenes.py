"""Tables of blocks as Pepper's cameras would see them, without Gazebo."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from focal_core.arrays import Array
from focal_core.body import Body
from focal_core.frames import Frame
from focal_core.kinematics import Kinematics
from focal_core.pepper import DEPTH_CAMERA, HEAD_CAMERA, STANDING, RobotCamera
from focal_sim.room import TABLE_HEIGHT_M, TABLE_NEAR_M
from focal_sim.sensor_noise import noisy_depth_mm

Block: TypeAlias = tuple[Any, Any]
"""Its lowest and its highest corner."""

_ROOM = [((-3, -3, -1), (3, 3, 0)), ((2.2, -3, 0), (3, 3, 3))]
_GREY = (127, 127, 127)
_DEPTH_FRAMES = 5


def block(behind_edge_m: float, y_m: float, size_m: Sequence[float] | Array) -> Block:
    low = np.array([TABLE_NEAR_M + behind_edge_m, y_m - size_m[1] / 2, TABLE_HEIGHT_M])
    return low, low + size_m


def frames_of(
    kinematics: Kinematics,
    blocks: Sequence[Block],
    *,
    colours: Sequence[Array] = (),
    edge_m: float = TABLE_NEAR_M,
    with_table: bool = True,
) -> tuple[list[Frame], list[Frame], Body]:
    """A colour frame, noisy depth frames and the body. All that has no colour is grey."""
    table = [((edge_m, -0.75, TABLE_HEIGHT_M - 0.04), (1.75, 0.75, TABLE_HEIGHT_M))] * with_table
    solids = [*blocks, *table, *_ROOM]
    configuration = kinematics.configuration(STANDING | {"HeadPitch": 0.36})

    def distances_m(camera: RobotCamera) -> Array:
        pose = kinematics.frame_to_base(camera.frame, configuration)
        rays = camera.intrinsics.rays_of_pixels() @ pose[:3, :3].T
        return np.array([_distance_m(pose[:3, 3], rays, solid) for solid in solids])

    random, depth_m = np.random.default_rng(0), distances_m(DEPTH_CAMERA).min(axis=0).astype("f4")
    readings = [noisy_depth_mm(depth_m, random) for _ in range(_DEPTH_FRAMES)]
    depths = [
        Frame(np.where(mm, mm / 1000, np.nan).astype("f4"), DEPTH_CAMERA.intrinsics)
        for mm in readings
    ]
    palette = np.array([*colours, *[_GREY] * len(solids)])
    pixels = palette[distances_m(HEAD_CAMERA).argmin(axis=0)]
    pixels = (pixels + random.integers(-7, 8, pixels.shape)).clip(0, 255).astype(np.uint8)
    return [Frame(pixels, HEAD_CAMERA.intrinsics)], depths, Body(configuration, np.eye(4))


def _distance_m(origin: Array, rays: Array, solid: Block) -> Array:
    """Along the camera's axis; infinite where a ray misses."""
    low, high = np.sort([(np.array(corner) - origin) / rays for corner in solid], axis=0)
    enter, leave = low.max(axis=-1), high.min(axis=-1)
    return np.where((enter < leave) & (enter > 0), enter, np.inf)
