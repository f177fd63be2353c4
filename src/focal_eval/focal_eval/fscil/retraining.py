"""The two ends of the scale: training on the new shots alone, and on everything seen so far."""

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from focal_core.arrays import Array
from focal_eval.fscil.augmentation import augmented
from focal_eval.fscil.base_model import BaseModel
from focal_eval.fscil.prototypes import Metric, NearestPrototype

UPDATES = 30
BATCH = 128
RATE = 2e-4


class Retraining(NearestPrototype):
    """`joint` if it keeps every picture, else `finetune`. Tail and prototypes train unbounded."""

    def __init__(self, base: BaseModel, metric: Metric, *, keeps_pictures: bool, seed: int) -> None:
        super().__init__(base, metric)
        self._keeps_pictures = keeps_pictures
        self._pool: Array = np.arange(base.base_count)
        self._random = torch.Generator().manual_seed(seed)

    def learn(self, shots: Array) -> None:
        super().learn(shots)
        base = self._base
        self._pool = np.append(self._pool, shots) if self._keeps_pictures else shots
        classes = base.classes[self._pool].cpu()
        # Each class is drawn equally often, or 500 pictures would drown 5.
        chances = 1 / classes.bincount()[classes]
        weights = [one.requires_grad_() for one in (*self.tail.parameters(), self.prototypes)]
        descent = torch.optim.SGD(weights, RATE, momentum=0.9)
        for _ in range(UPDATES):
            drawn = chances.multinomial(min(BATCH, len(chances)), True, generator=self._random)
            batch = self._pool[drawn.numpy()]
            maps = base.trunk(augmented(base.pictures[batch], 1.0, self._random).to(base.device))
            descent.zero_grad()
            cross_entropy(self._scores(self.tail(maps)), base.classes[batch]).backward()
            descent.step()
        self.prototypes = self.prototypes.detach()
        self._is_tuned = True
