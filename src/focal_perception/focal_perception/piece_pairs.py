"""What is measured between two pieces, to tell whether they are parts of one object.

A piece is a group of patches. Depth shows a bowl's near and far wall, or the two ends of a
half-hidden box, as separate pieces, and only their whole shapes give them away.
"""

import numpy as np
from scipy.spatial.distance import cdist

from focal_core.arrays import Array
from focal_perception.patch_graph import Layout, PatchGraph, squashed

_SAMPLES = 16
_FURTHEST_M = 0.16
_TURNS = np.linspace(0, 2 * np.pi, 12, endpoint=False)


def piece_pairs(graph: PatchGraph, chances: Array, pieces: Array) -> tuple[Array, Array]:
    """Pairs (n x 2) of pieces near each other, the larger first, and the measures of each pair.

    `chances` are those of the graph's links to stay within one object.
    """
    layout, count = graph.layout, pieces.max() + 1
    order, sizes = np.argsort(pieces, kind="stable"), np.bincount(pieces)
    starts = np.cumsum(sizes) - sizes
    areas = np.bincount(pieces, layout.areas_cm2)

    def extreme(reduce: np.ufunc, values: Array) -> Array:
        return reduce.reduceat(values[order], starts)

    def mean(values: Array) -> Array:
        return extreme(np.add, values * layout.areas_cm2[:, None]) / areas[:, None]

    gaps_m, flat_gaps_m = (
        extreme(np.minimum, extreme(np.minimum, cdist(places, places)).T)
        for places in (layout.centres, layout.centres[:, :2])
    )
    rank = np.argsort(np.argsort(areas))
    a, b = np.nonzero((gaps_m < _FURTHEST_M) & (rank[:, None] > rank))
    reach_m = extreme(np.maximum, layout.centres[:, :2] @ [np.cos(_TURNS), np.sin(_TURNS)])
    heights_m = np.column_stack(
        [extreme(x, layout.centres[:, 2]) for x in (np.minimum, np.maximum)]
    )
    colours = mean(layout.colours)
    own = np.column_stack(
        [np.log(areas) - 3, squashed(heights_m), _widths(reach_m), mean(graph.nodes[:, 2:])]
    )
    linked = (pieces[:, None] * count + pieces[graph.others]).ravel()
    total, links = (
        np.bincount(linked, weights, count**2).reshape(count, count)
        for weights in (chances.ravel(), None)
    )
    best = np.zeros(count**2)
    np.maximum.at(best, linked, chances.ravel())
    beyond_m = reach_m[b] - reach_m[a]
    samples = order[
        starts[:, None] + (2 * np.arange(_SAMPLES) + 1) * sizes[:, None] // (2 * _SAMPLES)
    ]
    measures = [
        own[a],
        own[b],
        squashed(np.column_stack([gaps_m[a, b], flat_gaps_m[a, b], heights_m[b] - heights_m[a]])),
        squashed(
            np.column_stack([heights_m[b, 0] - heights_m[a, 1], beyond_m.max(1), beyond_m.min(1)])
        ),
        _widths(np.maximum(reach_m[a], reach_m[b])),
        5 * np.abs(colours[a] - colours[b]),
        4 * (total + total.T)[a, b] / (links + links.T)[a, b].clip(1),
        np.log1p((links + links.T)[a, b]) / 2,
        2 * np.maximum(best[a * count + b], best[b * count + a]),
        _fit_of_surfaces(layout, samples[a], samples[b]),
    ]
    return np.column_stack([a, b]), np.column_stack(measures).astype(np.float32)


def _widths(reach_m: Array) -> Array:
    """The least and the greatest width of an outline seen from above."""
    half = len(_TURNS) // 2
    widths_m = reach_m[:, :half] + reach_m[:, half:]
    return squashed(np.column_stack([widths_m.min(axis=1), widths_m.max(axis=1)]))


def _fit_of_surfaces(layout: Layout, first: Array, second: Array) -> Array:
    """Whether samples (pairs x n) of two pieces lie on common planes, or round a common axis."""
    offsets = layout.centres[second][:, None] - layout.centres[first][:, :, None]
    normals_a, normals_b = layout.normals[first][:, :, None], layout.normals[second][:, None]
    over_a, over_b = (offsets * normals_a).sum(axis=-1), -(offsets * normals_b).sum(axis=-1)
    parallel = (normals_a * normals_b).sum(axis=-1)
    astray = (np.abs(over_a) + np.abs(over_b)) / 2 + 0.05 * (1 - parallel)
    unlike = layout.colours[second][:, None] - layout.colours[first][:, :, None]
    unlike = np.linalg.norm(unlike, axis=-1)
    # An upright surface of revolution has x² + y² = ax + by + c + dz.
    places = layout.centres[np.hstack([first, second])].astype(float)
    places -= places.mean(axis=1, keepdims=True)
    design = np.dstack([places, np.ones(places.shape[:2])])
    squares = (places[..., :2] ** 2).sum(axis=-1, keepdims=True)
    normal = design.transpose(0, 2, 1)
    fitted = np.linalg.solve(normal @ design + 1e-8 * np.eye(4), normal @ squares)
    radius_m = np.sqrt(fitted[:, 3, 0].clip(1e-6) + (fitted[:, :2, 0] ** 2).sum(axis=1) / 4)
    off_circle_m = np.abs(design @ fitted - squares)[..., 0].mean(axis=1) / (2 * radius_m)
    between = layout.behind(np.hstack([first, first]), np.hstack([second, second[:, ::-1]]))
    lengths_m = [radius_m, 8 * off_circle_m]
    for over in (over_a.max(axis=2), over_b.max(axis=1)):
        lengths_m += [2 * over.mean(axis=1), 2 * over.max(axis=1)]
    for nearest in (astray.min(axis=2), astray.min(axis=1)):
        lengths_m += [4 * nearest.mean(axis=1), 4 * nearest.min(axis=1)]
    return np.column_stack(
        [
            squashed(np.transpose(lengths_m)),
            8 * unlike.min(axis=1).mean(axis=1),
            8 * unlike.min(axis=2).mean(axis=1),
            between.mean(axis=1),
            between[..., 3].max(axis=1),
            (between[..., 3] > 0.8).mean(axis=1),
        ]
    )
