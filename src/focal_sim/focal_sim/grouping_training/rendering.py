"""Drawing a table as a colour and a depth camera would, with the owner of every pixel."""

from collections.abc import Sequence

import cv2
import numpy as np

from focal_core.arrays import Array, Picture, Pose
from focal_core.camera import Camera
from focal_core.poses import unit
from focal_sim.grouping_training.solids import Piece

TABLE, WALL, FLOOR = 0, -1, -2
_SAMPLES_A_PIXEL = 4
_INDEX_BITS = 24
Random = np.random.Generator


def render(
    pieces: Sequence[Piece], table_m: Array, camera: Camera, camera_to_table: Pose, random: Random
) -> tuple[Picture, Array, Array]:
    """The picture, the exact depth and the owners. `table_m` is half the top's length and width."""
    eye, turn = camera_to_table[:3, 3].astype("f4"), camera_to_table[:3, :3].astype("f4")
    depth_m, owners = _room(table_m, eye, camera.rays_of_pixels() @ turn.T, random)
    picture = random.uniform(40, 230, (3, 3))[owners]
    light = unit(random.normal((-0.5, 0, 1), 0.5)).astype("f4")
    drawn = []
    for piece in pieces:
        pixel_m = np.linalg.norm(piece.shift - eye) / camera.fx
        count = round(_SAMPLES_A_PIXEL * piece.area_m2 / pixel_m**2)
        sight, normals = piece.points(count) - eye, piece.normals(count)
        facing = np.einsum("ij,ij->i", sight, normals) < 0
        shade = 0.6 + 0.45 * (normals[facing] @ light)[:, None]
        colours = piece.solid.colours[:count][facing] @ piece.tint.T.astype("f4") * shade
        drawn.append((sight[facing] @ turn, colours, np.full(len(colours), piece.owner)))
    points, colours, owner_of = map(np.concatenate, zip(*drawn, strict=True))
    x, y = camera.project(points).clip(-1, 9999).round().astype(int).T
    shown = np.flatnonzero((x >= 0) & (y >= 0) & (x < camera.width) & (y < camera.height))
    # A key sorts by depth and names its sample. Opening closes the pixels that no sample hit.
    keys: Array = np.full(depth_m.size, 2.0**50)
    packed = np.floor(points[shown, 2].astype(float) * 1e4) * 2**_INDEX_BITS + shown
    np.minimum.at(keys, y[shown] * camera.width + x[shown], packed)
    kernel = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    keys = keys.reshape(depth_m.shape)
    opened = cv2.morphologyEx(keys, cv2.MORPH_OPEN, kernel)
    keys = np.where(keys - opened > 60 * 2**_INDEX_BITS, opened, keys).astype(np.int64)
    front = (keys >> _INDEX_BITS) / 1e4 < depth_m
    samples = keys[front] & (2**_INDEX_BITS - 1)
    depth_m[front], owners[front] = points[samples, 2], owner_of[samples]
    picture[front] = colours[samples]
    return picture.clip(0, 255).astype(np.uint8), depth_m, owners


def spoiled(
    picture: Picture, depth_m: Array, owners: Array, random: Random
) -> tuple[Picture, Array, Array]:
    """Depth with ragged outlines, ripples, holes and shadows, and a picture out of register."""
    height, width = depth_m.shape

    def field(cell_px: float) -> Array:
        shape = (round(height / cell_px) + 1, round(width / cell_px) + 1)
        return cv2.resize(random.standard_normal(shape, np.float32), (width, height))

    ragged_px, noise = random.uniform(0, 0.7), np.exp(random.uniform(np.log(4e-4), np.log(3e-3)))
    x = (np.arange(width) + ragged_px * field(2.5)).round().clip(0, width - 1).astype(int)
    y = (np.arange(height)[:, None] + ragged_px * field(2.5)).round().clip(0, height - 1)
    nearness, owners = 1 / depth_m[y.astype(int), x], owners[y.astype(int), x]
    if random.random() < 0.6:  # A matching window rounds corners and fills small steps.
        nearness = cv2.bilateralFilter(nearness, 5, random.uniform(0.01, 0.04), 1.5)
    slope = cv2.morphologyEx(nearness, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    lost = slope * (1 + 0.5 * field(3)) > np.exp(random.uniform(np.log(0.025), np.log(0.4)))
    lost |= (field(5) > random.uniform(1.7, 3.5)) & (owners > 0)
    if random.random() < 0.6:  # The projector stands beside the camera.
        seen_at = np.arange(width) - random.uniform(8, 22) * nearness
        lost |= np.minimum.accumulate(seen_at[:, ::-1], axis=1)[:, ::-1] < seen_at - 0.3
    nearness = nearness + noise * (0.7 * field(1) + 0.7 * field(3) + 0.7 * field(25))
    if random.random() < 0.5:
        nearness = np.round(nearness / 0.00285) * np.float32(0.00285)
    shift = np.hstack([np.eye(2), random.normal(0, 0.9, (2, 1))])
    picture = cv2.warpAffine(picture, shift, (width, height), borderMode=cv2.BORDER_REPLICATE)
    picture = cv2.GaussianBlur(picture, (0, 0), random.uniform(0.3, 0.9))
    picture = picture * random.uniform(0.5, 1.2) + 3 * field(1)[..., None]
    return picture.clip(0, 255).astype(np.uint8), np.where(lost, np.nan, 1 / nearness), owners


def _room(table_m: Array, eye: Array, rays: Array, random: Random) -> tuple[Array, Array]:
    wall_m = table_m[0] + random.choice([0.01, 0.1, 1.0, 2.0])
    with np.errstate(divide="ignore"):
        top = -eye[2] / rays[..., 2]
        depths = np.stack([top, (wall_m - eye[0]) / rays[..., 0], (-0.7 - eye[2]) / rays[..., 2]])
    depths[0, np.any(np.abs(eye[:2] + top[..., None] * rays[..., :2]) > table_m, axis=-1)] = 9
    depths[~(depths > 0)] = 9
    return depths.min(axis=0).astype("f4"), np.array([TABLE, WALL, FLOOR])[depths.argmin(axis=0)]
