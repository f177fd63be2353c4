"""Classification by the nearest prototype, and the frozen baseline that does nothing else."""

import copy
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import normalize

from focal_core.arrays import Array
from focal_eval.fscil.base_model import BaseModel, in_batches
from focal_eval.fscil.flat_loss import class_means


@dataclass(frozen=True)
class Metric:
    normalised: bool = True
    """Whether all prototypes are brought to one length."""
    whitened: bool = True


class NearestPrototype:
    """`ncm`. Subclasses tune `tail`, which is this learner's own."""

    def __init__(self, base: BaseModel, metric: Metric) -> None:
        self._base = base
        self._metric = metric
        self.tail = copy.deepcopy(base.tail)
        self.prototypes = base.prototypes.clone()
        self._is_tuned = False

    def learn(self, shots: Array) -> None:
        maps = self._base.maps(self._base.pictures[shots])
        means = class_means(in_batches(self.tail, maps), self._base.classes[shots])
        self.prototypes = torch.cat([self.prototypes, means])

    def predict(self, count: int) -> Array:
        if self._is_tuned:
            embeddings = in_batches(self.tail, self._base.test_maps[:count])
        else:
            embeddings = self._base.test_embeddings[:count]
        return self._scores(embeddings).argmax(dim=1).cpu().numpy()

    def _scores(self, embeddings: Tensor) -> Tensor:
        """Negative squared distances, less a term that all classes share."""
        prototypes = self.prototypes
        if self._metric.whitened:
            embeddings, prototypes = (x @ self._base.whitening for x in (embeddings, prototypes))
        if self._metric.normalised:
            length = prototypes[: len(self._base.prototypes)].norm(dim=1).mean().detach()
            prototypes = length * normalize(prototypes)
        return 2 * embeddings @ prototypes.T - prototypes.square().sum(dim=1)
