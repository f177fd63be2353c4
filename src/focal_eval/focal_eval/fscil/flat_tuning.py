"""F2M's later steps: fine-tuning that stays inside the flat region."""

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from focal_core.arrays import Array
from focal_eval.datasets import by_class
from focal_eval.fscil.base_model import BaseModel, in_batches
from focal_eval.fscil.flat_loss import class_means, noisy_weights
from focal_eval.fscil.prototypes import Metric, NearestPrototype

EXEMPLARS = 5
UPDATES = 6


class FlatTuning(NearestPrototype):
    """With an infinite `bound`, nothing is clamped."""

    def __init__(self, base: BaseModel, metric: Metric, *, bound: float, rate: float) -> None:
        super().__init__(base, metric)
        self._bound, self._rate = bound, rate
        self._exemplars: Array = np.empty(0, int)

    def learn(self, shots: Array) -> None:
        super().learn(shots)
        base, at_hand = self._base, np.append(self._exemplars, shots)
        maps, classes = base.maps(base.pictures[at_hand]), base.classes[at_hand]
        weights = [weight.requires_grad_() for weight in noisy_weights(self.tail).values()]
        descent = torch.optim.SGD(weights, self._rate)
        for _ in range(UPDATES):
            descent.zero_grad()
            cross_entropy(self._scores(self.tail(maps)), classes).backward()
            descent.step()
            for weight, centre in zip(weights, noisy_weights(base.tail).values(), strict=True):
                weight.detach().clamp_(centre - self._bound, centre + self._bound)
        self._is_tuned = True
        # The base classes' pictures are gone, so only the new prototypes follow the network.
        self.prototypes[len(base.prototypes) :] = class_means(in_batches(self.tail, maps), classes)
        groups = by_class(classes.tolist()).values()
        self._exemplars = np.concatenate([at_hand[group[:EXEMPLARS]] for group in groups])
