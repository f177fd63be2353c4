"""Depth images as files: 16-bit PNGs in millimetres, registered to a photo."""

import math
import re
from pathlib import Path

import numpy as np
from PIL import Image

from focal_core.camera import Camera
from focal_core.errors import InputError, first_line
from focal_core.folders import files_in
from focal_core.frames import Frame
from focal_core.limits import MAX_FRAME_PIXELS, check_pixels


class DepthFolder:
    """`intrinsics` is "fx,fy,cx,cy" in pixels, of the photos or of the depth images."""

    def __init__(self, folder: Path, intrinsics: str) -> None:
        self._folder = folder
        self._files = {file.stem: file for file in files_in(folder, {".png"})}
        try:
            self._lens = tuple(map(float, re.split(r"[,;\s]+", intrinsics.strip("[]() "))))
        except ValueError:
            self._lens = ()
        if len(self._lens) != 4 or not all(0 < value < math.inf for value in self._lens):
            raise InputError(
                f"--intrinsics takes four positive numbers fx,fy,cx,cy: {intrinsics!r}"
            )

    def depth_of(self, photo: Path, size: tuple[int, int]) -> Frame:
        """`size` is the photo's width and height."""
        if photo.stem not in self._files:
            raise InputError(f"there is no depth for {photo}: {self._folder / photo.stem}.png")
        path = self._files[photo.stem]
        try:
            with Image.open(path, formats=["PNG"]) as file:
                if not file.mode.startswith("I"):
                    raise ValueError("it is not one channel of 16-bit millimetres")
                check_pixels(file.size, MAX_FRAME_PIXELS)
                millimetres, own = np.asarray(file), file.size
        except (OSError, ValueError, SyntaxError, InputError) as error:
            raise InputError(f"cannot read the depth image {path}: {first_line(error)}") from None
        if not math.isclose(own[0] / own[1], size[0] / size[1], rel_tol=0.02):
            raise InputError(
                f"the depth image {path} is {own[0]}x{own[1]}, and cannot be registered to "
                f"{photo}, which is {size[0]}x{size[1]}"
            )
        fx, fy, cx, cy = self._lens
        # Where the two differ in size, the principal point tells which the intrinsics describe.
        width, height = min(size, own, key=lambda one: abs(math.log(2 * cx / one[0])))
        if not (0.2 < cx / width < 0.8 and 0.2 < cy / height < 0.8):
            raise InputError(f"cx,cy = {cx:g},{cy:g} is far from the middle of {photo}")
        depth_m = millimetres * np.float32(0.001)
        depth_m[(millimetres == 0) | (millimetres == 65535)] = np.nan
        return Frame(depth_m, Camera(width, height, fx, fy, cx, cy).resized(*own))
