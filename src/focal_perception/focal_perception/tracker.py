"""Telling the objects of one look from those of the last, for as long as the table is the same."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.optimize import linear_sum_assignment

from focal_core.arrays import Array
from focal_core.scene import TableObject

_STILL_M = 0.05
_SAME_SIZE_M = 0.025
_SAME_LOOK_STILL = 0.8
_SAME_LOOK_MOVED = 0.9
_LEVELS = 5
_MOST_TRACKS = 200


@dataclass(frozen=True, eq=False)
class _Track:
    number: int
    position: Array
    size_m: Array
    look: Array
    """The root of a colour histogram, so that the product of two is their overlap."""


class Tracker:
    """An object keeps its track if it stays put, or if it is moved or hidden while others stay."""

    def __init__(self) -> None:
        self._latest: list[_Track] = []
        self._settled: list[_Track] = []

    def follow(
        self, objects: Sequence[TableObject], stamp_ns: int, *, passing: bool = False
    ) -> tuple[TableObject, ...]:
        """New tracks are numbered from the stamp, so that they differ from an earlier run's.

        A `passing` look may catch someone in front of the table, so it makes no table forgotten.
        """
        seen = [_describe(found, stamp_ns + 1 + i) for i, found in enumerate(objects)]
        hidden: list[_Track] = []
        for known in (self._latest, self._settled):
            if pairs := _pairs(seen, known):
                for new, old in pairs.items():
                    seen[new] = dataclasses.replace(seen[new], number=known[old].number)
                hidden = [one for i, one in enumerate(known) if i not in pairs.values()]
                break
        if seen:
            self._latest = (seen + hidden)[:_MOST_TRACKS]
            if not passing:
                self._settled = self._latest
        return tuple(
            dataclasses.replace(found, track=track.number)
            for found, track in zip(objects, seen, strict=True)
        )


def _describe(found: TableObject, number: int) -> _Track:
    side = len(found.crop)
    half = np.maximum(0.35 * (found.box[2:] - found.box[:2]), 1)
    (left, top), (right, bottom) = np.round([side / 2 - half, side / 2 + half]).astype(int).clip(0)
    # Each pixel is shared among the levels next to it, so that a change of light moves no peak.
    levels = found.crop[top:bottom, left:right].reshape(-1, 3, 1) / 255 * (_LEVELS - 1)
    red, green, blue = (1 - np.abs(levels - np.arange(_LEVELS))).clip(0).transpose(1, 0, 2)
    histogram = np.einsum("pr,pg,pb->rgb", red, green, blue).ravel()
    length_m = max(cv2.minAreaRect(found.shape.footprint[:, :2].astype(np.float32))[1])
    size_m = np.array([length_m, found.shape.height_m])
    return _Track(number, found.shape.centre, size_m, np.sqrt(histogram / histogram.sum()))


def _pairs(seen: list[_Track], known: list[_Track]) -> dict[int, int]:
    if not seen or not known:
        return {}
    apart_m = np.array([[np.linalg.norm(a.position - b.position) for b in known] for a in seen])
    unlike_m = np.array([[np.abs(a.size_m - b.size_m).max() for b in known] for a in seen])
    alike = np.array([one.look for one in seen]) @ np.array([one.look for one in known]).T
    same_size = unlike_m < _SAME_SIZE_M
    still = same_size & (apart_m < _STILL_M) & (alike > _SAME_LOOK_STILL)
    # With fewer than half in their places it is another table, whatever its objects look like.
    if 2 * still.any(axis=1).sum() < min(len(seen), len(known), 4):
        return {}
    moved = same_size & (alike > _SAME_LOOK_MOVED)
    merit = np.where(still, 2 + alike - apart_m, np.where(moved, alike, 0))
    return {
        int(new): int(old)
        for new, old in zip(*linear_sum_assignment(merit, maximize=True), strict=True)
        if merit[new, old]
    }
