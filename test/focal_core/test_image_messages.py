from types import SimpleNamespace

import numpy as np
import pytest

from focal_core.errors import FocalError
from focal_core.image_messages import depth_from, picture_from


def message(encoding, rows, *, width=2, height=2, padding=0, big=False):
    data = b"".join(bytes(row) + b"\xff" * padding for row in rows)
    step = len(data) // len(rows)
    return SimpleNamespace(
        encoding=encoding, width=width, height=height, step=step, data=data, is_bigendian=big
    )


@pytest.mark.parametrize("padding", [0, 5])
@pytest.mark.parametrize(
    ("encoding", "rows"),
    [
        ("rgb8", [[255, 0, 0] * 2] * 2),
        ("bgr8", [[0, 0, 255] * 2] * 2),
        ("bgra8", [[0, 0, 255, 9] * 2] * 2),
        ("yuyv", [[81, 90, 81, 240]] * 2),
        ("yuv422_yuy2", [[81, 90, 81, 240]] * 2),
        ("yuv422", [[90, 81, 240, 81]] * 2),
        ("nv21", [[81, 81], [81, 81], [240, 90]]),
    ],
)
def test_red_is_red_in_every_encoding(encoding, rows, padding):
    picture = picture_from(message(encoding, rows, padding=padding))
    assert picture.shape == (2, 2, 3) and np.allclose(picture, (255, 0, 0), atol=2)


@pytest.mark.parametrize(
    ("encoding", "row", "big"),
    [
        ("16UC1", np.array([1500, 0], "<u2"), False),
        ("16UC1", np.array([1500, 0], ">u2"), True),
        ("32FC1", np.array([1.5, np.nan], "<f4"), False),
    ],
)
def test_depth_is_in_metres_with_nan_for_none(encoding, row, big):
    depth_m = depth_from(message(encoding, [row.tobytes()] * 2, padding=3, big=big))
    assert np.allclose(depth_m, [[1.5, np.nan]] * 2, equal_nan=True)


def test_a_strange_or_short_image_is_named():
    with pytest.raises(FocalError, match="bayer_rggb8"):
        picture_from(message("bayer_rggb8", [[0, 0]] * 2))
    with pytest.raises(FocalError, match="2x3"):
        picture_from(message("rgb8", [[0] * 6] * 2, height=3))
