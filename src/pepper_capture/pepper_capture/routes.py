"""Ways for the arm between the tucked posture and one over the table."""

import numpy as np

from focal_core.arrays import Array
from focal_core.kinematics import Kinematics
from focal_core.pepper import STANDING
from pepper_capture.aiming import SWEEP_JOINTS
from pepper_capture.clearance import Clearance

# Angles of SWEEP_JOINTS with the body upright and the hand raised beside it, off the table.
_RAISED = (
    (0.0, 0.0, 0.6, -0.5, 1.2, 1.5, 0.0),
    (0.0, 0.0, 0.3, -1.1, 1.0, 1.3, 0.0),
    (0.0, 0.0, -0.5, -0.9, 1.0, 1.3, 0.0),
    (0.0, 0.0, -1.1, -0.5, 0.6, 1.0, 0.0),
)


def route_to_standing(
    kinematics: Kinematics, clearance: Clearance, start: Array
) -> list[Array] | None:
    """The shortest of a few clear routes from a configuration to STANDING, both included."""
    standing = kinematics.configuration(STANDING)
    upright = start.copy()
    upright[kinematics.indices(["HipPitch", "HipRoll"])] = 0.0
    routes = [[start, standing], [start, upright, standing]]
    for angles in _RAISED:
        raised = kinematics.configuration(STANDING | dict(zip(SWEEP_JOINTS, angles, strict=True)))
        routes += [[start, raised, standing], [start, upright, raised, standing]]
    routes.sort(key=lambda route: np.abs(np.diff(route, axis=0)).max(axis=1).sum())
    return next(filter(clearance.is_clear_along, routes), None)
