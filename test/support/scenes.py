"""Tables of boxes: as a scene, and as the robot's cameras would see them."""

import numpy as np

from focal_core.body import Body
from focal_core.frames import Frame
from focal_core.pepper import DEPTH_CAMERA, HEAD_CAMERA, STANDING
from focal_core.scene import Prism, Scene, Table, TableObject
from focal_sim.sensor_noise import noisy_depth_mm

EDGE_M, HEIGHT_M = 1.05, 0.7


def block(behind_edge_m, y_m, size_m):
    """The lowest and the highest corner of a box on the table."""
    low = np.array([EDGE_M + behind_edge_m, y_m - size_m[1] / 2, HEIGHT_M])
    return low, low + size_m


def prism_of(box):
    (x0, y0, z0), (x1, y1, z1) = box
    return Prism(np.array([[x0, y0, z0], [x1, y0, z0], [x1, y1, z0], [x0, y1, z0]]), z1 - z0)


def scene_of(boxes, *, edge_seen=True):
    prisms = tuple(map(prism_of, boxes))
    objects = tuple(TableObject(np.zeros(4), np.zeros((8, 8, 3), "u1"), one) for one in prisms)
    table = Table(np.array([EDGE_M, 0, HEIGHT_M]), np.array([1.0, 0, 0]), edge_seen)
    return Scene(table, objects, prisms)


def frames_of(kinematics, boxes, *, edge_m=EDGE_M, with_table=True):
    """Colour frames, noisy depth frames and the body, in a room with a floor and a wall."""
    room = [((-3, -3, -1), (3, 3, 0)), ((2.2, -3, 0), (3, 3, 3))]
    table = [((edge_m, -0.75, HEIGHT_M - 0.04), (1.75, 0.75, HEIGHT_M))] * with_table
    configuration = kinematics.configuration(STANDING | {"HeadPitch": 0.36})
    pose = kinematics.frame_to_base(DEPTH_CAMERA.frame, configuration)
    rays = DEPTH_CAMERA.intrinsics.rays_of_pixels() @ pose[:3, :3].T
    depth_m = np.full((240, 320), np.inf)
    for corners in [*room, *table, *boxes]:
        low, high = np.sort([(np.array(corner) - pose[:3, 3]) / rays for corner in corners], axis=0)
        enter, leave = low.max(axis=-1), high.min(axis=-1)
        depth_m = np.where((enter < leave) & (enter > 0), np.minimum(depth_m, enter), depth_m)
    random = np.random.default_rng(0)
    readings = [noisy_depth_mm(depth_m.astype("f4"), random) for _ in range(5)]
    depths = [Frame(np.where(mm, mm / 1000, np.nan), DEPTH_CAMERA.intrinsics) for mm in readings]
    colour = Frame(random.integers(120, 135, (240, 320, 3), "u1"), HEAD_CAMERA.intrinsics)
    return [colour], depths, Body(configuration, np.eye(4))
