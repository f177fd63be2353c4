"""Which patches make one object: a graph network joins them into pieces, and a second those.

focal_sim.grouping_training makes the weights. The networks use only what NumPy and torch both
offer, so they train in one and run in the other.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file
from scipy.spatial.distance import cdist
from scipy.special import expit

from focal_core.arrays import Array
from focal_perception.patch_graph import NEAR_LINKS, Layout, PatchGraph
from focal_perception.piece_pairs import piece_pairs

WEIGHTS = Path(__file__).with_name("grouping.safetensors")
LAYERS = 5
_JOINING_CHANCE = 0.6
_JOINING_ROUNDS = 3
_CRUMB_CM2 = 8.0
_TOUCHING_M = 0.035


def link_verdicts(
    weights: Mapping[str, Any], nodes: Any, others: Any, links: Any
) -> tuple[Any, Any]:
    """Log odds that each link stays within one object, and that each patch is part of none."""

    def linear(name: str, values: Any) -> Any:
        flat = values.reshape(-1, values.shape[-1]) @ weights[name]
        return flat.reshape(*values.shape[:-1], -1)

    def normalised(values: Any) -> Any:
        return values * ((values * values).mean(-1)[:, None] + 1e-3) ** -0.5

    state = linear("node", nodes) + weights["node.bias"]
    links = (linear("link", links) + weights["link.bias"]).clip(0)
    for layer in map(str, range(LAYERS)):
        seen = normalised(state)
        own = linear(f"{layer}.own", seen) + weights[f"{layer}.own.bias"]
        change = linear(f"{layer}.link", links) + own[:, None]
        change = (change + linear(f"{layer}.other", seen)[others]).clip(0)
        links = 0.7 * links + change
        heard = linear(f"{layer}.near", change[:, :NEAR_LINKS].mean(1))
        heard = heard + linear(f"{layer}.far", change[:, NEAR_LINKS:].mean(1))
        state = state + linear(f"{layer}.out", (heard + linear(f"{layer}.self", seen)).clip(0))
    same = linear("same", links) + weights["same.bias"]
    stray = linear("stray", normalised(state)) + weights["stray.bias"]
    return same[..., 0], stray[..., 0]


def pair_verdicts(weights: Mapping[str, Any], measures: Any) -> Any:
    """Log odds that the two pieces of each pair are one object."""
    for name in ("pair", "deeper"):
        measures = (measures @ weights[name] + weights[f"{name}.bias"]).clip(0)
    return (measures @ weights["joined"] + weights["joined.bias"])[:, 0]


def pieces_of(graph: PatchGraph, weights: Mapping[str, Array]) -> tuple[Array, Array, Array]:
    """Each patch's piece, each link's chance to stay within an object, each patch's to be none."""
    same, stray = map(expit, link_verdicts(weights, graph.nodes, graph.others, graph.links))
    return _clusters(graph.others, same), same, stray


def group(graph: PatchGraph) -> tuple[Array, Array]:
    """The group of each patch, and for each group the chance that it is no object."""
    weights, areas = _weights(), graph.layout.areas_cm2
    groups, chances, stray = pieces_of(graph, weights)
    for _ in range(_JOINING_ROUNDS):
        pairs, measures = piece_pairs(graph, chances, groups)
        odds = pair_verdicts(weights, measures)
        into, joined = np.arange(groups.max() + 1), set()
        # A piece that has grown is measured again before it joins a larger one.
        for larger, smaller in pairs[np.argsort(-odds)[: np.sum(odds > 0)]]:
            if smaller not in joined and into[larger] == larger:
                into[smaller] = larger
                joined |= {larger, smaller}
        if not joined:
            break
        groups = np.unique(into, return_inverse=True)[1][groups]
    groups = _without_crumbs(groups, graph.layout)
    return groups, np.bincount(groups, stray * areas) / np.bincount(groups, areas)


def _without_crumbs(groups: Array, layout: Layout) -> Array:
    """A group too small to be an object goes to the one that it touches: it is a knob or a rim."""
    is_crumb = (np.bincount(groups, layout.areas_cm2) < _CRUMB_CM2)[groups]
    if is_crumb.any() and not is_crumb.all():
        gaps_m = cdist(layout.centres[is_crumb], layout.centres[~is_crumb])
        nearest = groups[~is_crumb][gaps_m.argmin(axis=1)]
        groups = groups.copy()
        groups[is_crumb] = np.where(gaps_m.min(axis=1) < _TOUCHING_M, nearest, groups[is_crumb])
    return np.unique(groups, return_inverse=True)[1]


@cache
def _weights() -> dict[str, Array]:
    return {name: value.astype(np.float32) for name, value in load_file(WEIGHTS).items()}


def _clusters(others: Array, chances: Array) -> Array:
    """Average linkage over the links. Groups that are each other's best are joined all at once."""
    count = len(others)
    groups, starts = np.arange(count), np.repeat(np.arange(count), others.shape[1])
    ends, chances = others.ravel(), chances.ravel()
    while True:
        apart = groups[starts] != groups[ends]
        starts, ends, chances = starts[apart], ends[apart], chances[apart]
        pairs = groups[starts] * count + groups[ends]
        total, links = (
            np.bincount(pairs, weights, count * count).reshape(count, count)
            for weights in (chances, None)
        )
        mean = (total + total.T) / (links + links.T).clip(1)
        numbers, best = np.arange(count), mean.argmax(axis=1)
        joined = (best[best] == numbers) & (mean[numbers, best] > _JOINING_CHANCE)
        if not joined.any():
            return groups
        kept, renumbered = np.unique(
            np.where(joined, np.minimum(numbers, best), numbers), return_inverse=True
        )
        groups, count = renumbered[groups], len(kept)
