"""From a colour frame and depth frames to the scene on the table."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from focal_core.arrays import Array, Picture
from focal_core.body import Body
from focal_core.frames import Frame
from focal_core.kinematics import Kinematics
from focal_core.pepper import DEPTH_CAMERA, HEAD_CAMERA
from focal_core.poses import transform
from focal_core.scene import Scene, Table, TableObject
from focal_perception.finders import DepthFinder, Finder, Tabletop
from focal_perception.segmentation import fused_depth, prism_around, segments
from focal_perception.table_plane import find_table_plane
from focal_perception.tracker import Tracker

_CROP_MARGIN = 1.15


class Localizer:
    def __init__(self, finder: Finder, kinematics: Kinematics) -> None:
        self._finder = finder
        self._kinematics = kinematics
        self._tracker = Tracker()

    @classmethod
    def of(cls, settings, kinematics):
        return cls(DepthFinder(), kinematics)

    def locate(self, colours: Sequence[Frame], depths: Sequence[Frame], body: Body) -> Scene:
        """The scene in the odometry frame, from frames taken while the robot stood still.

        Depth is not registered to colour: its points reach the picture through the kinematics.
        """
        depth_to_base, colour_to_base = (
            self._kinematics.frame_to_base(camera.frame, body.configuration)
            for camera in (DEPTH_CAMERA, HEAD_CAMERA)
        )
        depth_m = fused_depth([frame.pixels for frame in depths])
        points = transform(depth_to_base, depths[-1].camera.points(depth_m))
        plane = find_table_plane(points)
        picture = np.mean([frame.pixels for frame in colours], axis=0).round().astype(np.uint8)
        if plane is None:
            return Scene(picture=picture)
        things = segments(points, plane)
        tabletop = Tabletop(Frame(picture, colours[-1].camera), colour_to_base, plane, things)
        findings = sorted(self._finder.find(tabletop), key=lambda finding: finding.box[0])
        to_odom, table = body.base_to_odom, plane.table
        objects = [
            TableObject(found.box, _square_crop(picture, found.box), found.shape.moved(to_odom))
            for found in findings
        ]
        return Scene(
            Table(
                transform(to_odom, table.edge_point),
                to_odom[:3, :3] @ table.inward,
                table.edge_seen,
            ),
            self._tracker.follow(objects, colours[-1].stamp_ns),
            tuple(prism_around(thing, plane).moved(to_odom) for thing in things),
            picture,
        )


def _square_crop(picture: Picture, box: Array) -> Picture:
    side = max(8, math.ceil((box[2:] - box[:2]).max() * _CROP_MARGIN))
    left, top = np.round((box[:2] + box[2:] - side) / 2).astype(int) + side
    padded = cv2.copyMakeBorder(picture, side, side, side, side, cv2.BORDER_REPLICATE)
    return padded[top : top + side, left : left + side].copy()
