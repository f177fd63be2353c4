import itertools
import math

import numpy as np
import pytest
from support.scenes import EDGE_M, HEIGHT_M, scene_of

from focal_core.pepper import HAND_CAMERA, STANDING
from focal_core.poses import angles_between, inverse, transform, unit
from focal_sim.block_scenes import block
from pepper_capture.planner import OutOfReachError, plan_sweep

CAMERA = HAND_CAMERA.intrinsics


@pytest.mark.parametrize("seed", range(6))
def test_a_plan_is_wide_within_limits_and_clear(kinematics, seed):
    random = np.random.default_rng(seed)
    sizes = random.uniform((0.04, 0.04, 0.02), (0.12, 0.12, 0.24), (3, 3))
    boxes = [block(random.uniform(0.03, 0.1), 0.2 * i, size) for i, size in enumerate(sizes)]
    scene = scene_of(boxes)
    plan = plan_sweep(kinematics, CAMERA, scene, 1, views=14)
    base, target = scene.table.edge_to_scene @ plan.base_to_edge, scene.objects[1].shape
    cameras = [base @ kinematics.frame_to_base(HAND_CAMERA.frame, stop) for stop in plan.stops]
    assert len(cameras) == 14
    assert all(CAMERA.shows(transform(inverse(pose), target.corners)) for pose in cameras)
    sides = unit(np.array([pose[:3, 3] for pose in cameras]) - target.centre)
    assert angles_between(sides).max() > math.radians(60)

    route, model = [*plan.way_in, *plan.stops, *plan.way_out], kinematics.model
    assert np.allclose([route[0], route[-1]], kinematics.configuration(STANDING))
    assert np.all((route >= model.lowerPositionLimit) & (route <= model.upperPositionLimit))
    # Checked apart from the planner's own shapes: points down the middle of forearm and hand.
    spine = np.linspace((-0.15, 0, 0), (0.14, 0, 0), 15)
    solids = [((EDGE_M, -9, 0), (9, 9, HEIGHT_M)), *boxes]
    for start, end in itertools.pairwise(route):
        for configuration in np.linspace(start, end, 20):
            points = transform(base @ kinematics.frame_to_base("r_wrist", configuration), spine)
            for low, high in solids:
                assert np.linalg.norm(points - np.clip(points, low, high), axis=1).min() > 0.025


def test_what_cannot_be_reached_safely_is_refused_with_the_reason(kinematics):
    far, near = (block(behind_m, 0, (0.08, 0.08, 0.1)) for behind_m in (0.6, 0.05))
    with pytest.raises(OutOfReachError, match="no clear arc"):
        plan_sweep(kinematics, CAMERA, scene_of([far]), 0, views=14)
    with pytest.raises(OutOfReachError, match="edge is not in view"):
        plan_sweep(kinematics, CAMERA, scene_of([near], edge_seen=False), 0, views=14)
