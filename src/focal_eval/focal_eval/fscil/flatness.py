"""How flat a minimum is: F2M's indicator and its variance."""

from dataclasses import dataclass

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from focal_core.progress import tracked
from focal_eval.fscil.base_model import BaseModel
from focal_eval.fscil.flat_loss import with_noise

DRAWS = 1000
PICTURES = 512


@dataclass(frozen=True)
class Flatness:
    """With L* the `loss` and L that under a draw of noise, `indicator` is the mean of (L - L*)²."""

    loss: float
    noisy_loss: float
    indicator: float
    variance: float


def measure_flatness(base: BaseModel, bound: float, *, draws: int = DRAWS) -> Flatness:
    """Every network gets the same sample of base training pictures, and the same noise."""
    random = torch.Generator().manual_seed(0)
    sample = torch.randperm(base.base_count, generator=random)[:PICTURES]
    maps, classes = base.maps(base.pictures[sample]), base.classes[sample]

    def loss(reach: float) -> float:
        logits = base.head(with_noise(base.tail, maps, reach, random))
        return cross_entropy(logits.double(), classes).item()

    clean = loss(0.0)
    noisy = np.array([loss(bound) for _ in tracked(range(draws), "Flatness")])
    return Flatness(clean, noisy.mean(), np.mean((noisy - clean) ** 2), noisy.var())
