"""Image messages to pixels. They are read by their fields, so any ROS library's will do."""

import io
from typing import Any

import cv2
import numpy as np
from PIL import Image

from focal_core.arrays import Array, Picture
from focal_core.errors import ChoiceError, InputError
from focal_core.limits import MAX_FRAME_PIXELS, check_pixels
from focal_core.photos import as_rgb

# Encoding: channels, and OpenCV's conversion to RGB.
_COLOUR = {
    "rgb8": (3, None),
    "bgr8": (3, cv2.COLOR_BGR2RGB),
    "rgba8": (4, cv2.COLOR_RGBA2RGB),
    "bgra8": (4, cv2.COLOR_BGRA2RGB),
    "mono8": (1, cv2.COLOR_GRAY2RGB),
    "yuyv": (2, cv2.COLOR_YUV2RGB_YUY2),
    "yuv422_yuy2": (2, cv2.COLOR_YUV2RGB_YUY2),
    "uyvy": (2, cv2.COLOR_YUV2RGB_UYVY),
    "yuv422": (2, cv2.COLOR_YUV2RGB_UYVY),
    "nv21": (1, cv2.COLOR_YUV2RGB_NV21),
}
# Encoding: NumPy's type, and metres a unit.
_DEPTH = {"16UC1": ("u2", 0.001), "32FC1": ("f4", 1.0)}


def picture_from(message: Any) -> Picture:
    """The RGB pixels of a sensor_msgs/Image or CompressedImage."""
    if hasattr(message, "format"):
        return _decompressed(message)
    if message.encoding not in _COLOUR:
        raise ChoiceError("colour encoding", message.encoding, _COLOUR)
    channels, conversion = _COLOUR[message.encoding]
    rows = message.height * 3 // 2 if message.encoding == "nv21" else message.height
    pixels = _unpadded(message, rows, channels).reshape(rows, message.width, channels)
    return pixels if conversion is None else cv2.cvtColor(pixels, conversion)


def depth_from(message: Any) -> Array:
    """The depths of a sensor_msgs/Image in metres, NaN where there is none."""
    if hasattr(message, "format"):
        raise ChoiceError("depth encoding", message.format, _DEPTH)
    if message.encoding not in _DEPTH:
        raise ChoiceError("depth encoding", message.encoding, _DEPTH)
    code, unit_m = _DEPTH[message.encoding]
    dtype = np.dtype((">" if message.is_bigendian else "<") + code)
    depth_m = _unpadded(message, message.height, dtype.itemsize).view(dtype) * np.float32(unit_m)
    return np.where(np.isfinite(depth_m) & (depth_m > 0), depth_m, np.float32("nan"))


def _decompressed(message: Any) -> Picture:
    try:
        with Image.open(io.BytesIO(message.data), formats=["JPEG", "PNG"]) as file:
            check_pixels(file.size, MAX_FRAME_PIXELS)
            return np.array(as_rgb(file))
    except (OSError, ValueError, SyntaxError):
        raise InputError(
            f"a compressed image of format {message.format!r} is no whole JPEG or PNG"
        ) from None


def _unpadded(message: Any, rows: int, pixel_bytes: int) -> Array:
    data = np.frombuffer(message.data, np.uint8)
    row_bytes = message.width * pixel_bytes
    if not 0 < row_bytes <= message.step or not 0 < rows * message.step <= data.size:
        raise InputError(
            f"a {message.width}x{message.height} {message.encoding} image cannot have "
            f"{data.size} bytes in rows of {message.step}"
        )
    return data[: rows * message.step].reshape(rows, message.step)[:, :row_bytes].copy()
