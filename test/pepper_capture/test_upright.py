import cv2
import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from support.scenes import prism_of

from focal_core.frames import Frame
from focal_core.pepper import HAND_CAMERA
from focal_core.poses import inverse, planar_pose, transform
from focal_sim.block_scenes import block
from pepper_capture.upright import upright_view


@given(st.floats(-3.1, 3.1))
def test_the_top_of_an_object_is_at_the_top_of_its_view_at_any_roll(roll):
    shape, camera = prism_of(block(0.05, 0, (0.06, 0.06, 0.16))), HAND_CAMERA.intrinsics
    level = np.array([[0, 0, 1, 0.7], [-1, 0, 0, 0.02], [0, -1, 0, 0.8], [0, 0, 0, 1]])
    pose = level @ planar_pose(0, 0, roll)
    pixels = np.zeros((480, 640, 3), np.uint8)
    for rise_m, colour in ((0.08, (255, 0, 0)), (-0.08, (0, 0, 255))):
        spot = camera.project(transform(inverse(pose), shape.centre + np.array([0, 0, rise_m])))
        cv2.circle(pixels, spot.round().astype(int).tolist(), 6, colour, -1)
    picture = upright_view(Frame(pixels, camera), pose, shape, camera="hand").picture
    top, bottom = (np.argwhere(picture[..., channel] > 128).mean(axis=0) for channel in (0, 2))
    assert top[0] < 45 and bottom[0] > 179
    assert abs(top[1] - 112) < 3 and abs(bottom[1] - 112) < 3
