import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from focal_core.camera import Camera
from focal_core.frames import Frame
from focal_perception.photo_locator import locate_in_photo


@settings(max_examples=60)
@given(
    width=st.sampled_from([1, 3, 8, 40, 160]),
    tilt=st.floats(-1, 1.5),
    bumps=st.integers(0, 5),
    holes=st.sampled_from([0, 0.3, 0.97, 1]),
    noise_m=st.sampled_from([0, 0.002, 0.3]),
    seed=st.integers(0, 99),
)
def test_any_depth_gives_boxes_inside_the_picture(width, tilt, bumps, holes, noise_m, seed):
    random, height = np.random.default_rng(seed), max(1, width * 3 // 4)
    camera = Camera.from_field_of_view(width, height, 58)
    facing = camera.rays_of_pixels() @ (0, np.sin(tilt), np.cos(tilt))
    depth_m = 0.8 / facing.clip(0.1)
    for y, x, side in random.integers(0, (height, width, 1 + width // 4), (bumps, 3)):
        depth_m[y : y + side + 1, x : x + side + 1] -= random.uniform(0.005, 0.2)
    depth_m = np.abs(depth_m + random.normal(0, noise_m, depth_m.shape)) + 1e-3
    depth_m[random.random(depth_m.shape) < holes] = np.nan
    picture = random.integers(0, 255, (height, width, 3), np.uint8)
    for box in locate_in_photo(picture, Frame(depth_m, camera), None):
        assert 0 <= box[0] < box[2] <= width and 0 <= box[1] < box[3] <= height
