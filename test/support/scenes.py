"""Tables of blocks, as a scene."""

import numpy as np

from focal_core.scene import Prism, Scene, Table, TableObject
from focal_sim.room import TABLE_HEIGHT_M as HEIGHT_M
from focal_sim.room import TABLE_NEAR_M as EDGE_M


def prism_of(box):
    (x0, y0, z0), (x1, y1, z1) = box
    return Prism(np.array([[x0, y0, z0], [x1, y0, z0], [x1, y1, z0], [x0, y1, z0]]), z1 - z0)


def scene_of(boxes, *, edge_seen=True):
    prisms = tuple(map(prism_of, boxes))
    objects = tuple(TableObject(np.zeros(4), np.zeros((8, 8, 3), "u1"), one) for one in prisms)
    table = Table(np.array([EDGE_M, 0, HEIGHT_M]), np.array([1.0, 0, 0]), edge_seen)
    return Scene(table, objects, prisms)
