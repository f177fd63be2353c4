"""Whether a posture keeps the robot clear of the table, the objects and itself."""

import itertools
import math
from collections.abc import Sequence
from xml.etree import ElementTree

import coal
import cv2
import numpy as np
import pinocchio as pin

from focal_core.arrays import Array, Pose
from focal_core.kinematics import URDF, Kinematics
from focal_core.pepper import HAND_CAMERA
from focal_core.poses import planar_pose
from focal_core.scene import Prism

_SCENE_MARGIN_M = 0.035
_BODY_MARGIN_M = 0.01
_LENS_M = 0.008
_STEP_RAD = 0.04
_BODY = ("thigh", "hip", "waist", "chest", "tablet", "head")
_LOWER_ARM = ("elbow", "forearm", "hand")


class Clearance:
    """Collision tests among the URDF's shapes and a scene's, in the frame of the table's edge.

    The table fills all the space beyond its edge, up to its height. Each obstacle is a box.
    """

    def __init__(
        self, kinematics: Kinematics, table_height_m: float, obstacles: Sequence[Prism]
    ) -> None:
        self._model = kinematics.model
        self._data = self._model.createData()
        self._shapes = pin.buildGeomFromUrdf(self._model, str(URDF), pin.COLLISION)
        index_of = _indices_by_name(self._shapes)
        camera = self._model.frames[self._model.getFrameId(HAND_CAMERA.frame)]
        index_of["camera"] = self._shapes.addGeometryObject(
            pin.GeometryObject("camera", camera.parentJoint, camera.placement, coal.Sphere(_LENS_M))
        )
        margins_m = []
        for arm, body in itertools.product(_LOWER_ARM, _BODY):
            for side in ("left", "right"):
                pair = pin.CollisionPair(index_of[f"{side}_{arm}"], index_of[body])
                self._shapes.addCollisionPair(pair)
                margins_m.append(_BODY_MARGIN_M)
        table = (planar_pose(1.5, 0, 0), np.array([3.0, 10.0, 2 * table_height_m]))
        self._boxes = [table, *map(box_around, obstacles)]
        self._first_box = self._shapes.ngeoms
        for pose, size_m in self._boxes:
            box = pin.GeometryObject("scene", 0, pin.SE3(pose), coal.Box(*size_m))
            box_index = self._shapes.addGeometryObject(box)
            for part in index_of.values():
                self._shapes.addCollisionPair(pin.CollisionPair(part, box_index))
                margins_m.append(_SCENE_MARGIN_M)
        self._state = self._shapes.createData()
        for request, margin_m in zip(self._state.collisionRequests, margins_m, strict=True):
            request.security_margin = margin_m

    def place_base(self, edge_to_base: Pose) -> None:
        for offset, (pose, _) in enumerate(self._boxes):
            shape = self._shapes.geometryObjects[self._first_box + offset]
            shape.placement = pin.SE3(edge_to_base @ pose)

    def is_clear(self, configuration: Array) -> bool:
        return not pin.computeCollisions(
            self._model, self._data, self._shapes, self._state, configuration, True
        )

    def is_clear_along(self, route: Sequence[Array]) -> bool:
        """Whether the straight lines in joint space through these configurations are clear."""
        for start, end in itertools.pairwise(route):
            steps = 2 + math.ceil(np.abs(end - start).max() / _STEP_RAD)
            if not all(map(self.is_clear, np.linspace(start, end, steps))):
                return False
        return True


def box_around(prism: Prism) -> tuple[Pose, Array]:
    """The pose and the size of the smallest upright box that holds a prism."""
    (x, y), (length_m, width_m), yaw_deg = cv2.minAreaRect(prism.footprint[:, :2].astype("f4"))
    pose = planar_pose(x, y, math.radians(yaw_deg))
    pose[2, 3] = prism.centre[2]
    return pose, np.maximum([length_m, width_m, prism.height_m], 0.005)


def _indices_by_name(shapes: pin.GeometryModel) -> dict[str, int]:
    """Pinocchio calls a shape after its link and number; the URDF has better names."""
    index_of = {}
    for link in ElementTree.parse(URDF).iter("link"):
        for number, collision in enumerate(link.iter("collision")):
            index_of[collision.attrib["name"]] = shapes.getGeometryId(
                f"{link.get('name')}_{number}"
            )
    return index_of
