"""The built-in objects: eight household classes of five, generated from a seed."""

from collections.abc import Callable, Sequence

import numpy as np
import trimesh
from PIL import Image

from focal_core.arrays import Array, Picture
from focal_sim import textures
from focal_sim.catalogue import SimObject
from focal_sim.textures import Random, colour

_OF_EACH = 5
_Made = tuple[list[trimesh.Trimesh], Picture]


def household_objects() -> list[SimObject]:
    makers: dict[str, Callable[[Random, int], _Made]] = {
        "apple": _apple,
        "ball": _ball,
        "banana": _banana,
        "bottle": _bottle,
        "bowl": _bowl,
        "box": _box,
        "can": _can,
        "mug": _mug,
    }
    objects = []
    for seed, (label, make) in enumerate(makers.items()):
        for number in range(_OF_EACH):
            parts, texture = make(np.random.default_rng([seed, number]), number)
            objects.append(SimObject.resting(label, f"{label}_{number}", _painted(parts, texture)))
    return objects


def _apple(random: Random, number: int) -> _Made:
    radius, turn = random.uniform(0.036, 0.046), np.linspace(0, np.pi, 20)
    dimples = 1 - 0.3 * np.exp(-((turn - np.pi) ** 2) / 0.15) - 0.2 * np.exp(-(turn**2) / 0.15)
    across = np.sin(turn) * (1 - 0.1 * np.cos(turn))
    body = _lathe(radius * np.c_[across, -np.cos(turn) * dimples * random.uniform(0.92, 1.08)])
    stalk = _lathe([(0, 0.6 * radius), (0.002, 0.6 * radius), (0.003, 1.25 * radius), (0, 0.056)])
    stalk.visual.uv[:] = 0.995
    hue = (0.0, 0.23, 0.02, 0.14, 0.98)[number]
    skin = textures.mottled(
        random,
        colour(random, hue=(hue, hue), saturation=(0.8, 0.9), value=(0.6, 0.8)),
        colour(random, hue=(hue + 0.02, hue + 0.06), saturation=(0.7, 0.8), value=(0.8, 0.9)),
        cells=(2, 14),
    )
    skin[:6] = (70, 45, 20)
    return [body, stalk], skin


def _ball(random: Random, number: int) -> _Made:
    turn = np.linspace(0, np.pi, 20)
    ball = _lathe(random.uniform(0.04, 0.07) * np.c_[np.sin(turn), -np.cos(turn)])
    ball.apply_transform(
        trimesh.transformations.rotation_matrix(random.uniform(0.5, 1.5), (1, 0, 0))
    )
    return [ball], textures.patterned(random, colour(random), _pale(random), kind=number % 4)


def _banana(random: Random, number: int) -> _Made:
    along = np.array([0, 0.01, 0.05, 0.12, 0.25, 0.4, 0.55, 0.7, 0.8, 0.87, 0.92, 0.99, 1])
    girth = np.array([0, 0.25, 0.55, 0.82, 0.97, 1, 1, 0.95, 0.75, 0.42, 0.28, 0.3, 0])
    length, bend = random.uniform(0.17, 0.22), random.uniform(0.09, 0.14)
    banana = _lathe(np.c_[girth * random.uniform(0.016, 0.02), (along - 0.5) * length], sections=7)
    x, y, z = banana.vertices.T
    banana.vertices = np.c_[(bend + y) * np.sin(z / bend), (bend + y) * np.cos(z / bend), -x]
    ripe = colour(random, hue=(0.125 + 0.012 * number,) * 2, saturation=(0.7, 0.9), value=(0.9, 1))
    skin = textures.mottled(random, ripe, 0.8 * ripe, cells=(3, 10))
    skin[:14] = skin[-8:] = (60, 45, 20)
    return [banana], skin


def _bottle(random: Random, number: int) -> _Made:
    r, h = random.uniform(0.03, 0.042), random.uniform(0.17, 0.25)
    neck, shoulder = random.uniform(0.011, 0.016), random.uniform(0.55, 0.72)
    outline = [(0, 0), (0.9 * r, 0), (r, 0.02 * h), (r, shoulder * h)]
    outline += [(0.8 * r, (shoulder + 0.07) * h), (neck, (shoulder + 0.16) * h), (neck, 0.92 * h)]
    outline += [(1.2 * neck, 0.92 * h), (1.2 * neck, h), (0, h)]
    glass = colour(random, hue=(number / 5,) * 2, value=(0.25, 0.7))
    skin = textures.mottled(random, glass, 0.8 * glass, cells=(1, 6))
    skin = textures.printed(random, skin, rows=(0.48, 0.82))
    skin[:32] = colour(random)
    return [_lathe(outline)], skin


def _bowl(random: Random, number: int) -> _Made:
    r, h = random.uniform(0.065, 0.09), random.uniform(0.05, 0.07)
    rise = np.linspace(0, 1, 9)
    wall = np.c_[r * (0.4 + 0.6 * rise ** random.uniform(0.45, 0.8)), h * rise]
    inside = wall[:0:-1] - (0.005, 0)
    bowl = _lathe([(0, 0), *wall, *inside, (0.35 * r, 0.005), (0, 0.005)])
    skin = textures.patterned(random, _pale(random), colour(random), kind=number)
    skin[:120] = _pale(random)
    return [bowl], skin


def _box(random: Random, number: int) -> _Made:
    size = random.uniform((0.09, 0.04, 0.13), (0.16, 0.07, 0.22))
    box = trimesh.creation.box(size)
    box.unmerge_vertices()
    x, y, z = (box.vertices / size + 0.5).T
    on_side, on_end = np.abs(np.repeat(box.face_normals, 3, axis=0)[:, [0, 2]].T) > 0.5
    uv = np.c_[np.where(on_side, y, x) / 2, np.where(on_end, 0.9 + y / 10, z)]
    box.visual = trimesh.visual.TextureVisuals(uv)
    ground = textures.patterned(random, colour(random), colour(random), kind=number)
    return [box], textures.printed(random, ground, rows=(0.12, 0.9))


def _can(random: Random, _: int) -> _Made:
    r, h = random.uniform(0.031, 0.045), random.uniform(0.085, 0.125)
    rim = [(r, h - 0.004), (r + 0.001, h), (r - 0.002, h), (r - 0.003, h - 0.004), (0, h - 0.004)]
    can = _lathe([(0, 0), (r, 0), (r + 0.001, 0.002), (r, 0.004), *rim])
    tin = textures.mottled(random, np.full(3, 200.0), np.full(3, 140.0), cells=(40, 1))
    return [can], textures.printed(random, tin, rows=(0.27, 0.78))


def _mug(random: Random, number: int) -> _Made:
    r, h = random.uniform(0.036, 0.046), random.uniform(0.08, 0.11)
    foot = r * random.uniform(0.75, 1.0)
    inside = [(r - 0.004, h), (foot - 0.004, 0.006), (0, 0.006)]
    cup = _lathe([(0, 0), (foot, 0), (r, h), *inside])
    turn = np.linspace(0, 2 * np.pi, 9)
    handle = _lathe(np.c_[0.3 * h + 0.006 * np.cos(turn), 0.007 * np.sin(turn)], share=0.58)
    x, y, z = handle.vertices.T
    lean = 0.08 * np.pi + np.pi / 2
    out, up = x * np.cos(lean) + y * np.sin(lean), y * np.cos(lean) - x * np.sin(lean)
    handle.vertices = np.c_[out + (r + foot) / 2 + 0.003, -z, up + h / 2]
    handle.visual.uv[:] = 0.9
    skin = textures.patterned(random, colour(random), _pale(random), kind=number)
    skin[:124] = _pale(random)
    return [cup, handle], skin


def _pale(random: Random) -> Array:
    return colour(random, saturation=(0, 0.2), value=(0.85, 1.0))


def _lathe(
    outline: Sequence[Sequence[float]] | Array, *, sections: int = 32, share: float = 1.0
) -> trimesh.Trimesh:
    """An outline of (radius, height) turned about z. The texture's height runs along it."""
    points = np.asarray(outline, float)
    along = np.append(0, np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1)))
    u, v = np.meshgrid(np.linspace(0, 1, sections + 1), along / along[-1])
    radius, turn = points[:, :1], 2 * np.pi * share * u
    vertices = np.stack([radius * np.cos(turn), radius * np.sin(turn), points[:, 1:] + 0 * u], -1)
    grid = np.arange(u.size).reshape(u.shape)
    quads = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], -1)
    visual = trimesh.visual.TextureVisuals(np.c_[u.ravel(), v.ravel()])
    faces = trimesh.geometry.triangulate_quads(quads.reshape(-1, 4))
    return trimesh.Trimesh(vertices.reshape(-1, 3), faces, visual=visual, process=False)


def _painted(parts: list[trimesh.Trimesh], texture: Picture) -> trimesh.Trimesh:
    vertices, faces = trimesh.util.append_faces(
        [part.vertices for part in parts], [part.faces for part in parts]
    )
    white = (255, 255, 255, 255)
    material = trimesh.visual.material.SimpleMaterial(Image.fromarray(texture), white, white)
    visual = trimesh.visual.TextureVisuals(np.vstack([part.visual.uv for part in parts]), material)
    return trimesh.Trimesh(vertices, faces, visual=visual, process=False)
