"""Seeded pictures for the surfaces of objects, tables and walls."""

import colorsys

import cv2
import numpy as np

from focal_core.arrays import Array, Picture

SIDE_PX = 256
Random = np.random.Generator


def colour(
    random: Random,
    *,
    hue: tuple[float, float] = (0, 1),
    saturation: tuple[float, float] = (0.5, 0.95),
    value: tuple[float, float] = (0.5, 0.95),
) -> Array:
    hsv = (random.uniform(*hue) % 1, random.uniform(*saturation), random.uniform(*value))
    return 255 * np.array(colorsys.hsv_to_rgb(*hsv))


def mottled(random: Random, first: Array, second: Array, *, cells: tuple[int, int]) -> Picture:
    """Smooth noise between two colours; unequal cells draw it out into a grain."""
    mix = sum(
        weight * cv2.resize(random.random(np.multiply(cells, scale)), (SIDE_PX,) * 2, None, 0, 0, 2)
        for scale, weight in ((1, 0.7), (4, 0.3))
    )
    return _blend(first, second, np.clip(mix, 0, 1))


def patterned(random: Random, first: Array, second: Array, *, kind: int) -> Picture:
    """Hoops, stripes, checks, dots or marbling, by `kind` modulo five."""
    y, x = np.mgrid[0 : 1 : SIDE_PX * 1j, 0 : 1 : SIDE_PX * 1j] * random.integers(5, 10)
    masks = (
        y % 1 < 0.35,
        x % 1 < 0.5,
        (x % 1 < 0.5) ^ (y % 1 < 0.5),
        np.hypot(x % 1 - 0.5, y % 1 - 0.5) < 0.25,
    )
    if kind % 5 == 4:
        return mottled(random, first, second, cells=(5, 5))
    return _blend(first, second, masks[kind % 5].astype(float))


def printed(random: Random, ground: Picture, *, rows: tuple[float, float]) -> Picture:
    """The ground with a label between two heights, from 0 at the top: a title, a disc, print."""
    picture = ground.copy()
    top, bottom = (round(SIDE_PX * row) for row in rows)
    height = bottom - top
    picture[top:bottom] = colour(random, value=(0.7, 1.0))
    ink = colour(random, saturation=(0, 0.2), value=(0.95, 1.0)).tolist()
    for left in (0, SIDE_PX // 2):
        word = "".join(random.choice(list("ABDEGKLMNORSTU"), 4))
        place = (left + 18, top + height // 3)
        cv2.putText(picture, word, place, cv2.FONT_HERSHEY_DUPLEX, 1.1, ink, 3, cv2.LINE_AA)
        disc = (left + SIDE_PX // 4, top + height * 3 // 5)
        cv2.circle(picture, disc, height // 6, colour(random).tolist(), -1, cv2.LINE_AA)
        for y in range(top + height * 5 // 6, bottom - 3, 6):
            cv2.line(picture, (left + 14, y), (left + int(random.integers(70, 114)), y), ink, 1)
    return picture


def table_top(random: Random) -> Picture:
    if random.random() < 0.5:
        wood = colour(random, hue=(0.05, 0.11), saturation=(0.3, 0.7), value=(0.4, 0.9))
        return mottled(random, wood, 0.65 * wood, cells=(40, 2))
    cloth = colour(random, saturation=(0, 0.45), value=(0.35, 0.95))
    return patterned(random, cloth, 0.78 * cloth, kind=int(random.integers(5)))


def backdrop(random: Random) -> Picture:
    """A painted wall with rectangles for pictures, shelves and windows."""
    paint = colour(random, saturation=(0, 0.4), value=(0.5, 1.0))
    picture = mottled(random, paint, 0.85 * paint, cells=(4, 4))
    for _ in range(random.integers(4, 14)):
        corner = random.integers(0, SIDE_PX, 2)
        size = random.integers(8, 50, 2)
        tint = colour(random, saturation=(0, 0.7), value=(0.2, 1.0))
        cv2.rectangle(picture, corner.tolist(), (corner + size).tolist(), tint.tolist(), -1)
    return picture


def _blend(first: Array, second: Array, mix: Array) -> Picture:
    return (first + mix[..., None] * (second - first)).astype(np.uint8)
