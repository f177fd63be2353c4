import dataclasses

import numpy as np
import pytest
from support.scenes import EDGE_M, HEIGHT_M, prism_of

from focal_core.boxes import match, overlaps
from focal_core.pepper import HEAD_CAMERA
from focal_core.poses import inverse, planar_pose, transform
from focal_perception.finders import DepthFinder, DetectorFinder, JoinedFinder
from focal_perception.localizer import Localizer
from focal_sim.block_scenes import block, frames_of

BOXES = [
    block(0.05, 0.3, (0.06, 0.1, 0.25)),
    block(0.1, 0.05, (0.04, 0.04, 0.04)),
    block(0.05, -0.25, (0.1, 0.2, 0.015)),
]


def true_box(kinematics, body, box):
    to_camera = inverse(kinematics.frame_to_base(HEAD_CAMERA.frame, body.configuration))
    return HEAD_CAMERA.intrinsics.box_around(transform(to_camera, prism_of(box).corners))


def test_tall_small_and_flat_objects_get_boxes_crops_and_positions(kinematics):
    colours, depths, body = frames_of(kinematics, BOXES)
    body = dataclasses.replace(body, base_to_odom=planar_pose(2, 1, 0.5))
    scene = Localizer(DepthFinder(), kinematics).locate(colours, depths, body)
    assert len(scene.objects) == len(scene.obstacles) == 3
    for found, box in zip(scene.objects, BOXES, strict=True):
        assert overlaps([found.box], [true_box(kinematics, body, box)])[0, 0] > 0.65
        centre = prism_of(box).moved(body.base_to_odom).centre
        assert np.linalg.norm(found.shape.centre - centre) < 0.02
        assert found.crop.shape[0] == found.crop.shape[1] > found.box[2] - found.box[0]
    edge = inverse(body.base_to_odom) @ scene.table.edge_to_scene
    assert scene.table.edge_seen and abs(scene.table.height_m - HEIGHT_M) < 0.003
    assert abs(edge[0, 3] - EDGE_M) < 0.01 and abs(edge[1, 0]) < 0.015


def test_a_person_behind_the_table_and_a_pillar_on_it_are_no_objects(kinematics):
    person, pillar = ((1.9, -0.2, 0), (2.1, 0.2, 1.7)), block(0.1, 0.3, (0.1, 0.6, 0.2))
    scene = Localizer(DepthFinder(), kinematics).locate(*frames_of(kinematics, [person, pillar]))
    assert not scene.objects and len(scene.obstacles) == 1


def test_objects_that_touch_or_are_stacked_are_told_apart(kinematics):
    low = block(0.05, 0.2, (0.16, 0.22, 0.08))
    high = tuple(
        np.add(corner, (0.03, 0.02, 0.08)) for corner in block(0.05, 0.2, (0.07, 0.09, 0.13))
    )
    boxes = [low, high, block(0.1, -0.2, (0.08, 0.12, 0.2)), block(0.03, -0.14, (0.07, 0.1, 0.07))]
    colours, depths, body = frames_of(kinematics, boxes)
    scene = Localizer(DepthFinder(), kinematics).locate(colours, depths, body)
    truth = [true_box(kinematics, body, box) for box in boxes]
    pairs = match(truth, [found.box for found in scene.objects], min_iou=0.5)
    assert len(pairs) == len(scene.objects) == 4
    assert scene.objects[pairs[1]].shape.footprint[0, 2] == pytest.approx(HEIGHT_M + 0.08, abs=0.02)


def test_an_arm_that_reaches_over_the_table_is_an_obstacle_and_no_object(kinematics):
    arm = ((1.45, -0.04, HEIGHT_M), (2.1, 0.04, HEIGHT_M + 0.06))
    scene = Localizer(DepthFinder(), kinematics).locate(*frames_of(kinematics, [arm, BOXES[0]]))
    assert len(scene.objects) == 1 and len(scene.obstacles) >= 2


def test_without_depth_the_tables_height_places_a_box_and_the_robot_gets_no_table(kinematics):
    colours, _, body = frames_of(kinematics, [])

    class Boxes:
        def detect(self, picture):
            return [true_box(kinematics, body, BOXES[1]), np.array([10.0, 2, 60, 40])]

    scene = Localizer(DetectorFinder(Boxes()), kinematics, HEIGHT_M).locate(colours, [], body)
    (found,) = scene.objects
    assert scene.table is None
    assert np.linalg.norm(found.shape.centre - prism_of(BOXES[1]).centre) < 0.02


def test_an_edge_out_of_view_and_a_room_with_no_table_are_reported(kinematics):
    localizer = Localizer(DepthFinder(), kinematics)
    assert not localizer.locate(*frames_of(kinematics, [], edge_m=0.4)).table.edge_seen
    assert localizer.locate(*frames_of(kinematics, [], with_table=False)).table is None


@pytest.mark.parametrize(("joined", "count"), [(False, 2), (True, 4)])
def test_a_detectors_boxes_are_placed_on_the_table_or_dropped(kinematics, joined, count):
    colours, depths, body = frames_of(kinematics, BOXES)
    glass = block(0.3, -0.1, (0.06, 0.06, 0.1))
    window = np.array([10.0, 2, 60, 40])

    class Boxes:
        def detect(self, picture):
            return [true_box(kinematics, body, BOXES[0]), true_box(kinematics, body, glass), window]

    finder = (
        JoinedFinder(DepthFinder(), DetectorFinder(Boxes())) if joined else DetectorFinder(Boxes())
    )
    scene = Localizer(finder, kinematics).locate(colours, depths, body)
    assert len(scene.objects) == count and len(scene.obstacles) == 3
    misses_m = [np.linalg.norm(one.shape.centre - prism_of(glass).centre) for one in scene.objects]
    assert min(misses_m) < 0.03
