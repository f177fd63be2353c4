"""What is measured of each patch, and between it and some others, to tell which belong together."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from focal_core.arrays import Array
from focal_core.poses import unit
from focal_perception.cloud import Cloud
from focal_perception.patches import Patches
from focal_perception.table_plane import TablePlane

RANKS = np.array([1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 19, 24, 30, 38, 48, 60, 76, 96, 120])
"""A patch is linked to its neighbours of these ranks: all that are near, and a few that are far."""
NEAR_LINKS = 8
_ALONG = np.array([0.2, 0.35, 0.5, 0.65, 0.8], np.float32)


@dataclass(frozen=True, eq=False)
class PatchGraph:
    nodes: Array
    """Patches x measures."""
    others: Array
    """Patches x links: the patch at each link's far end."""
    links: Array
    """Patches x links x measures."""
    layout: "Layout"


@dataclass(frozen=True, eq=False)
class Layout:
    """A row for each patch. Its centre's z is the height above the table."""

    centres: Array
    normals: Array
    colours: Array
    areas_cm2: Array
    """As the camera sees them."""
    in_picture: Array
    """Row, column and inverse depth."""
    depth_m: Array
    """The whole image."""

    def behind(self, starts: Array, ends: Array) -> Array:
        """How far behind the line between two patches the camera sees, at a few places along it.

        Nothing is seen behind a line inside a convex object; what is seen before it may hide one.
        """
        first, last = self.in_picture[starts][..., None, :], self.in_picture[ends][..., None, :]
        line = first + _ALONG[:, None] * (last - first)
        rows, columns = (line[..., axis].round().astype(int) for axis in (0, 1))
        behind_m = self.depth_m[rows, columns] - 1 / line[..., 2]
        behind = squashed(2 * np.nan_to_num(behind_m).clip(-0.2, 0.2))
        extremes = [behind.max(axis=-1), behind.min(axis=-1), np.isnan(behind_m).mean(axis=-1)]
        return np.concatenate([behind[..., ::2], np.stack(extremes, axis=-1)], axis=-1)


def patch_graph(patches: Patches, cloud: Cloud, plane: TablePlane) -> PatchGraph:
    """Directions are measured away from the camera, across and up."""
    centres, mean_normals = patches.means(patches.points), patches.means(patches.normals)
    normals, count = unit(mean_normals), len(centres)
    sight = centres - cloud.camera_to_base[:3, 3]
    away = unit(sight * (1, 1, 0))
    axes = np.stack([away, np.cross((0, 0, 1), away), np.broadcast_to((0, 0, 1), away.shape)], -1)
    ranks = np.where(count > RANKS, RANKS, 1 + RANKS * 7 % max(count - 1, 1)) % count
    others = np.argsort(cdist(centres, centres), axis=1)[:, ranks]
    colours = patches.means(patches.colours)
    spread = np.sqrt(patches.means((patches.colours - colours[patches.labels]) ** 2).sum(axis=1))
    rise_m = centres[:, 2] - plane.z_at(centres)
    borders, outlines = _borders(patches, cloud, plane)
    nearness = 1 / cloud.depth_m[patches.rows, patches.columns]
    in_picture = patches.means(np.column_stack([patches.rows, patches.columns, nearness]))
    areas_cm2 = 1e4 * patches.sizes / (in_picture[:, 2] * cloud.camera.fx) ** 2
    places = np.column_stack([centres[:, :2], rise_m])
    layout = Layout(places, normals, colours, areas_cm2, in_picture, cloud.depth_m)
    nodes = np.column_stack(
        [
            squashed(rise_m),
            rise_m * 8,
            (normals[:, None] @ axes)[:, 0],
            np.linalg.norm(mean_normals, axis=1),
            unit(sight)[:, 2],
            (unit(sight) * normals).sum(axis=1),
            np.log(patches.sizes) - 2.5,
            np.log(100 * patches.side_px * np.linalg.norm(sight, axis=1) / cloud.camera.fx),
            squashed(plane.depth_inside(centres).clip(None, 0.05)),
            np.full(count, np.log(1000 * plane.noise_m + 0.3)),
            5 * spread,
            outlines,
        ]
    )
    offsets = centres[others] - centres[:, None]
    directions, unlike = unit(offsets), colours[others] - colours[:, None]
    far_normals = normals[others]
    links = np.dstack(
        [
            squashed(offsets @ axes),
            squashed(np.linalg.norm(offsets, axis=-1)),
            squashed(2 * offsets @ normals[..., None]),
            squashed(2 * (offsets * far_normals).sum(axis=-1)),
            directions @ normals[..., None],
            (directions * far_normals).sum(axis=-1),
            far_normals @ normals[..., None],
            far_normals @ axes,
            3 * np.abs(unlike[..., 0]),
            5 * np.linalg.norm(unlike[..., 1:], axis=-1),
            borders[np.arange(count)[:, None], others],
            layout.behind(np.arange(count)[:, None], others),
        ]
    )
    return PatchGraph(nodes.astype(np.float32), others, links.astype(np.float32), layout)


def squashed(lengths_m: Array) -> Array:
    """About centimetres for small lengths, and their logarithm for large ones."""
    return np.arcsinh(100 * lengths_m) / 1.5


def _borders(patches: Patches, cloud: Cloud, plane: TablePlane) -> tuple[Array, Array]:
    """Where two patches meet in the picture, and what else each patch meets."""
    count, (height, width) = len(patches.sizes), cloud.depth_m.shape
    index_of = np.full((height + 2, width + 2), -1)
    index_of[patches.rows + 1, patches.columns + 1] = np.arange(len(patches.labels))
    depth_m = np.pad(cloud.depth_m, 1, constant_values=np.nan)
    on_top = np.pad(plane.on_top, 1)
    labels = np.append(patches.labels, -1)
    steps = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
    rows, columns = patches.rows + 1 + steps[:, :1], patches.columns + 1 + steps[:, 1:]
    way, own = np.nonzero(labels[index_of[rows, columns]] != patches.labels)
    rows, columns = rows[way, own], columns[way, own]
    jump_m = depth_m[rows, columns] - cloud.depth_m[patches.rows[own], patches.columns[own]]
    other = index_of[rows, columns]
    kinds = [np.isnan(jump_m), jump_m > 0.015, jump_m < -0.015, on_top[rows, columns]]
    kinds += [(way == 0) & kind for kind in kinds[1:]] + [(way == 2) & kinds[1], other < 0]
    outlines = np.column_stack([np.bincount(labels[own], kind, count) for kind in kinds])
    own, other, jump_m = own[other >= 0], other[other >= 0], jump_m[other >= 0]
    step = patches.points[other] - patches.points[own]
    measures = [
        squashed(4 * np.linalg.norm(step, axis=1)),
        squashed(4 * jump_m),
        3 * ((patches.normals[own] - patches.normals[other]) * unit(step)).sum(axis=1),
        8 * np.linalg.norm(patches.colours[other] - patches.colours[own], axis=1),
    ]
    pairs, pair_of = np.unique(labels[own] * count + labels[other], return_inverse=True)
    lengths = np.bincount(pair_of, minlength=len(pairs))
    borders = np.zeros((count * count, len(measures) + 2), np.float32)
    borders[pairs] = np.column_stack(
        [
            np.ones(len(pairs)),
            lengths / patches.side_px,
            *(np.bincount(pair_of, measure, len(pairs)) / lengths for measure in measures),
        ]
    )
    return borders.reshape(count, count, -1), outlines / patches.side_px
