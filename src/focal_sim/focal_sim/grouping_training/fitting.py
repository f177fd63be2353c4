"""Fitting the grouping networks to examples."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from focal_core.arrays import Array
from focal_core.progress import tracked
from focal_perception.grouping import LAYERS, link_verdicts, pair_verdicts, pieces_of
from focal_perception.piece_pairs import piece_pairs
from focal_sim.grouping_training.examples import Example

Weights = dict[str, torch.Tensor]
_NODE_WIDTH = 64
_LINK_WIDTH = 32
_PAIR_WIDTH = 96
_LEARNING_RATE = 2.5e-3
_PAIR_BATCH = 256
_PAIR_STEPS = 6000


def fit_links(examples: Sequence[Example], *, steps: int) -> dict[str, Array]:
    """One table a step."""
    node, link, graph = _NODE_WIDTH, _LINK_WIDTH, examples[0].graph
    shapes = {"node": (graph.nodes.shape[-1], node), "link": (graph.links.shape[-1], link)}
    shapes |= {"same": (link, 1), "stray": (node, 1)}
    for layer in range(LAYERS):
        parts = {"own": (node, link), "other": (node, link), "link": (link, link)}
        parts |= {"near": (link, node), "far": (link, node), "self": (node, node)}
        parts |= {"out": (node, node)}
        shapes |= {f"{layer}.{name}": shape for name, shape in parts.items()}
    return _fit(shapes, lambda weights, step: _loss(weights, examples[step % len(examples)]), steps)


def fit_pairs(examples: Sequence[Example], links: dict[str, Array]) -> dict[str, Array]:
    """On the pieces that the link network leaves."""
    rows, truths = [], []
    for example in tracked(examples, "Grouping"):
        pieces, chances, _ = pieces_of(example.graph, links)
        pairs, measures = piece_pairs(example.graph, chances, pieces)
        owners = np.zeros((pieces.max() + 1, np.ptp(example.owners) + 1))
        np.add.at(owners, (pieces, example.owners - example.owners.min()), 1)
        rows.append(measures)
        truths.append(np.equal(*owners.argmax(axis=1)[pairs].T))
    measured, together = torch.tensor(np.vstack(rows)), torch.tensor(np.hstack(truths)).float()

    def loss(weights: Weights, _: int) -> torch.Tensor:
        batch = torch.randint(len(measured), (_PAIR_BATCH,))
        blurred = measured[batch] + 0.08 * torch.randn(_PAIR_BATCH, measured.shape[1])
        return cross_entropy(pair_verdicts(weights, blurred), together[batch])

    width = _PAIR_WIDTH
    shapes = {"pair": (measured.shape[1], width), "deeper": (width, width), "joined": (width, 1)}
    return _fit(shapes, loss, _PAIR_STEPS)


def _loss(weights: Weights, example: Example) -> torch.Tensor:
    """A small object counts for nearly as much as a large one."""
    graph, owners = example.graph, torch.from_numpy(example.owners)
    others = torch.from_numpy(graph.others)
    nodes, links = (torch.from_numpy(one).float() for one in (graph.nodes, graph.links))
    same, stray = link_verdicts(weights, nodes, others, links)
    _, owner_of, sizes = np.unique(example.owners, return_inverse=True, return_counts=True)
    shares = torch.from_numpy((sizes[owner_of] + 5.0) ** -0.5).float() * (0.3 + 0.7 * (owners > 0))
    together = (owners[others] == owners[:, None]).float()
    by_patch = cross_entropy(same, together, reduction="none").mean(1)
    by_patch = by_patch + 0.3 * cross_entropy(stray, (owners <= 0).float(), reduction="none")
    return by_patch @ shares / shares.sum()


def _fit(
    shapes: dict[str, tuple[int, int]], loss: Callable[[Weights, int], torch.Tensor], steps: int
) -> dict[str, Array]:
    torch.manual_seed(0)
    weights = {name: 0.6 * torch.randn(shape) / shape[0] ** 0.5 for name, shape in shapes.items()}
    for name, shape in shapes.items():
        if name.endswith("own") or "." not in name:
            weights[f"{name}.bias"] = torch.zeros(shape[1])
    tensors = [value.requires_grad_() for value in weights.values()]
    optimiser = torch.optim.AdamW(tensors, betas=(0.9, 0.99), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _LEARNING_RATE, total_steps=steps, pct_start=0.04, cycle_momentum=False
    )
    for step in tracked(range(steps), "Training"):
        optimiser.zero_grad()
        loss(weights, step).backward()
        torch.nn.utils.clip_grad_norm_(tensors, 1.0, foreach=True)
        optimiser.step()
        schedule.step()
    return {name: value.detach().half().float().numpy() for name, value in weights.items()}
