"""From the robot's colour and depth frames to the scene on the table."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from focal_core.arrays import Array, Picture
from focal_core.body import Body
from focal_core.errors import InputError
from focal_core.frames import Frame
from focal_core.kinematics import Kinematics
from focal_core.pepper import DEPTH_CAMERA, HEAD_CAMERA
from focal_core.poses import transform
from focal_core.scene import Scene, Table, TableObject
from focal_perception.cloud import Cloud, fused_depth
from focal_perception.finder_choice import finder_for
from focal_perception.finders import Finder
from focal_perception.settings import LocalizerSettings
from focal_perception.tabletop import Tabletop
from focal_perception.tracker import Tracker

_CROP_MARGIN = 1.15


class Localizer:
    """A `table_height_m` of 0 leaves it to depth."""

    def __init__(self, finder: Finder, kinematics: Kinematics, table_height_m: float = 0.0) -> None:
        self._finder = finder
        self._kinematics = kinematics
        self._table_height_m = table_height_m
        self._tracker = Tracker()

    @classmethod
    def of(cls, settings: LocalizerSettings, kinematics: Kinematics) -> "Localizer":
        if not settings.use_depth and not settings.table_height:
            raise InputError("without depth, give the table's height in metres: table_height")
        return cls(finder_for(settings), kinematics, settings.table_height)

    def locate(
        self,
        colours: Sequence[Frame],
        depths: Sequence[Frame],
        body: Body,
        *,
        passing: bool = False,
    ) -> Scene:
        """The scene in the odometry frame, from frames taken while the robot stood still.

        Without depth it has no table, whose edge nothing shows, so the robot will not go near.
        `passing` is as for the tracker.
        """
        depth_to_base, colour_to_base = (
            self._kinematics.frame_to_base(camera.frame, body.configuration)
            for camera in (DEPTH_CAMERA, HEAD_CAMERA)
        )
        picture = np.mean([frame.pixels for frame in colours], axis=0).round().astype(np.uint8)
        colour = Frame(picture, colours[-1].camera)
        tabletop: Tabletop | None = Tabletop(colour, colour_to_base, self._table_height_m)
        if depths:
            cloud = Cloud.of(fused_depth(depths), depth_to_base)
            tabletop = Tabletop.of(colour, colour_to_base, cloud, self._table_height_m)
        if tabletop is None:
            return Scene(picture=picture)
        to_odom = body.base_to_odom
        objects = [
            TableObject(found.box, _square_crop(picture, found.box), found.shape.moved(to_odom))
            for found in sorted(self._finder.find(tabletop), key=lambda found: found.box[0])
        ]
        table = None
        if tabletop.plane is not None:
            seen = tabletop.plane.table
            edge_point, inward = transform(to_odom, seen.edge_point), to_odom[:3, :3] @ seen.inward
            table = Table(edge_point, inward, seen.edge_seen)
        return Scene(
            table,
            self._tracker.follow(objects, colours[-1].stamp_ns, passing=passing),
            tuple(prism.moved(to_odom) for prism in tabletop.obstacles),
            picture,
        )


def _square_crop(picture: Picture, box: Array) -> Picture:
    side = max(8, math.ceil((box[2:] - box[:2]).max() * _CROP_MARGIN))
    left, top = np.round((box[:2] + box[2:] - side) / 2).astype(int) + side
    padded = cv2.copyMakeBorder(picture, side, side, side, side, cv2.BORDER_REPLICATE)
    return padded[top : top + side, left : left + side].copy()
