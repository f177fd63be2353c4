"""Camera frames, and the views that are cut from them."""

from dataclasses import dataclass

from focal_core.arrays import Array, Picture
from focal_core.camera import Camera


@dataclass(frozen=True, eq=False)
class Frame:
    """A colour picture, or a depth image in metres with NaN for none."""

    pixels: Array
    camera: Camera
    stamp_ns: int = 0


@dataclass(frozen=True, eq=False)
class View:
    """One picture of an object from the "hand" or "head" camera, upright and cropped."""

    picture: Picture
    camera: str
    stamp_ns: int
    frame_to_view: Array


@dataclass(frozen=True, eq=False)
class Capture:
    """What a sweep collected. `out_of_reach` says why the arm stayed or turned back, if it did."""

    object_index: int
    views: tuple[View, ...]
    out_of_reach: str = ""
