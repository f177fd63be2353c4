"""The plan of one sweep: where to stand, and how to move the arm there."""

import math
from dataclasses import dataclass

import numpy as np

from focal_core.arrays import Array, Pose
from focal_core.camera import Camera
from focal_core.errors import FocalError
from focal_core.kinematics import Kinematics
from focal_core.poses import inverse
from focal_core.scene import Prism, Scene
from pepper_capture.aiming import Aiming
from pepper_capture.arc import WIDE_ENOUGH_RAD, find_arc
from pepper_capture.clearance import Clearance
from pepper_capture.routes import route_to_standing
from pepper_capture.stations import station

_MIN_SPAN_RAD = math.radians(25)
# How far to the right of the base's centre the object may stand, in the order tried.
_OFFSETS_M = (0.15, 0.02, 0.28, -0.1, 0.4)


class OutOfReachError(FocalError):
    """An object that the hand camera cannot get to."""


@dataclass(frozen=True, eq=False)
class Plan:
    """`way_in` leads from standing to the first stop, `way_out` from the last to standing."""

    base_to_edge: Pose
    way_in: list[Array]
    stops: list[Array]
    way_out: list[Array]
    span_rad: float


def scene_clearance(kinematics: Kinematics, scene: Scene) -> Clearance:
    if scene.table is None or not scene.table.edge_seen:
        raise OutOfReachError("the table's near edge is not in view")
    to_edge = inverse(scene.table.edge_to_scene)
    return Clearance(kinematics, scene.table.height_m, [one.moved(to_edge) for one in _all(scene)])


def plan_sweep(
    kinematics: Kinematics, camera: Camera, scene: Scene, index: int, *, views: int
) -> Plan:
    """The first plan whose arc is wide enough, or else the widest."""
    clearance = scene_clearance(kinematics, scene)
    assert scene.table is not None
    to_edge = inverse(scene.table.edge_to_scene)
    target = scene.objects[index].shape
    others = [one for one in _all(scene) if not _same(one, target)]
    best: Plan | None = None
    for offset_m in _OFFSETS_M:
        base_to_edge = station(target.moved(to_edge).centre[1] + offset_m)
        clearance.place_base(inverse(base_to_edge))
        to_base = inverse(base_to_edge) @ to_edge
        aiming = Aiming(kinematics, camera, target.moved(to_base))
        arc = find_arc(aiming, clearance, [one.moved(to_base) for one in others], views=views)
        if arc is None or arc.span_rad < (best.span_rad if best else _MIN_SPAN_RAD):
            continue
        back = route_to_standing(kinematics, clearance, arc.stops[0])
        way_out = route_to_standing(kinematics, clearance, arc.stops[-1])
        if back:
            way_out = way_out or arc.stops[::-1] + back[1:]
            best = Plan(base_to_edge, back[::-1], arc.stops, way_out, arc.span_rad)
        elif way_out:
            retraced = arc.stops + way_out[1:]
            best = Plan(base_to_edge, way_out[::-1], arc.stops[::-1], retraced, arc.span_rad)
        if best and best.span_rad > 0.9 * WIDE_ENOUGH_RAD:
            break
    if best is None:
        raise OutOfReachError("the arm finds no clear arc around it")
    return best


def _all(scene: Scene) -> list[Prism]:
    """The obstacles, and the objects that only a detector saw."""
    unseen = [
        found.shape
        for found in scene.objects
        if not any(_same(one, found.shape) for one in scene.obstacles)
    ]
    return [*scene.obstacles, *unseen]


def _same(first: Prism, second: Prism) -> bool:
    """An object that lies on another has an obstacle that goes down to the table."""
    return bool(np.allclose(first.centre[:2], second.centre[:2]))
