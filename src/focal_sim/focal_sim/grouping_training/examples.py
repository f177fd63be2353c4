"""Rendered tables as patch graphs, with the owner of each patch."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from focal_core.arrays import Array
from focal_core.camera import Camera
from focal_core.frames import Frame
from focal_core.poses import planar_pose, pose_of
from focal_perception.cloud import Cloud, fused_depth
from focal_perception.patch_graph import PatchGraph, patch_graph
from focal_perception.patches import find_patches
from focal_perception.segmentation import masks_over
from focal_perception.table_plane import find_table_plane
from focal_sim.grouping_training.arrangement import ARM, Arrangement
from focal_sim.grouping_training.rendering import render, spoiled
from focal_sim.grouping_training.solids import Solid

_CAMERA = Camera.from_field_of_view(320, 240, 58.0)
_TOP_M = 0.7


@dataclass(frozen=True, eq=False)
class Shot:
    colour: Frame
    depth: Frame
    camera_to_base: Array
    owners: Array


@dataclass(frozen=True, eq=False)
class Example:
    graph: PatchGraph
    owners: Array


def shoot(
    solids: Mapping[str, Sequence[Solid]], random: np.random.Generator, *, puzzles: bool = False
) -> Shot:
    """From close above, as a person holds a camera, or from across the table, as Pepper looks."""
    is_close = random.random() < 0.6
    is_sparse = random.random() < (0.1 if is_close else 0.6)
    distance_m = random.uniform(0.65, 1.1) if is_close else random.uniform(1.0, 1.4)
    pitch = random.uniform(0.45, 1.05) if is_close else random.uniform(0.28, 0.5)
    count = int(random.integers(4, 8) if is_sparse else random.integers(2, 17))
    spread_m = np.full(2, 0.06 + 0.045 * math.sqrt(count)) * random.uniform(0.8, 1.2)
    if is_sparse:
        spread_m = np.array([random.uniform(0.03, 0.2), 0.4 * distance_m])
    table_m = spread_m + random.uniform(0.1, 0.35, 2)
    arrangement = Arrangement(solids, random)
    crowding = 0.05 if is_sparse else random.uniform(0.3, 0.9)
    boxes = 0.1 if is_sparse else random.choice([0.2, 0.5, 0.9])
    for _ in range(1 + count // 6 if puzzles and not is_sparse else 0):
        arrangement.add_puzzle(spread_m)
    for _ in range(count - len(arrangement.pieces)):
        arrangement.add(spread_m, crowding=crowding, boxes=boxes)
    if random.random() < 0.15:
        arrangement.add_arm(table_m)
    eye = distance_m * np.array([-math.cos(pitch), 0, math.sin(pitch)]) + (0, 0, 0.05)
    looking = pose_of(eye, np.array([-math.pi / 2 - pitch, 0, -math.pi / 2]))
    to_table = planar_pose(0, 0, random.normal(0, 0.15)) @ looking
    exact = render(arrangement.pieces, table_m, _CAMERA, to_table, random)
    picture, depth_m, owners = spoiled(*exact, random)
    to_base = pose_of((0, 0, eye[2] + _TOP_M), np.array([-math.pi / 2 - pitch, 0, -math.pi / 2]))
    return Shot(Frame(picture, _CAMERA), Frame(depth_m, _CAMERA), to_base, owners)


def example_of(shot: Shot) -> Example | None:
    cloud = Cloud.of(fused_depth([shot.depth]), shot.camera_to_base)
    plane = find_table_plane(cloud.points, _TOP_M)
    if plane is None or not (mask := masks_over(cloud, plane)[0]).any():
        return None
    patches = find_patches(cloud, mask, shot.colour, shot.camera_to_base)
    votes = np.zeros((len(patches.sizes), shot.owners.max() + 1 - ARM), int)
    np.add.at(votes, (patches.labels, shot.owners[patches.rows, patches.columns] - ARM), 1)
    graph = patch_graph(patches, cloud, plane)
    return Example(replace(graph, links=graph.links.astype(np.float16)), votes.argmax(axis=1) + ARM)
