import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from focal_core.boxes import match, overlaps
from focal_core.camera import Camera

CAMERA = Camera(320, 240, 280.0, 275.0, 150.0, 110.0)


@given(st.floats(0, 319), st.floats(0, 239), st.floats(0.1, 8))
def test_a_pixel_comes_back_from_its_point_at_any_resolution(x, y, depth_m):
    point = CAMERA.rays(np.array([x, y])) * depth_m
    assert np.allclose(CAMERA.project(point), (x, y))
    assert np.allclose(CAMERA.resized(640, 480).project(point) + 0.5, (2 * x + 1, 2 * y + 1))
    assert CAMERA.shows(point) and not CAMERA.shows(-point)


def test_boxes_are_matched_one_to_one_best_first():
    first = [np.array([0, 0, 10, 10]), np.array([1, 0, 11, 10]), np.array([50, 50, 60, 60])]
    second = [np.array([1, 0, 11, 10]), np.array([55, 50, 65, 60])]
    assert np.isclose(overlaps(first, second)[2, 1], 1 / 3)
    assert match(first, second, min_iou=0.5) == {1: 0}
    assert match([], second, min_iou=0.5) == {}
