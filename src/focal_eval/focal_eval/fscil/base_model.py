"""A network after base training, and all that is computed from it only once."""

from collections.abc import Callable
from functools import cached_property

import torch
from torch import Tensor

from focal_eval.fscil.curriculum import Curriculum
from focal_eval.fscil.flat_loss import Classifier, class_means
from focal_perception.small_resnet import as_pixels

_BATCH = 64
SHRINKAGE = 0.1
"""Added to the covariance before whitening, in units of its mean variance."""


class BaseModel:
    """No method changes the trunk, so each starts from the maps that it puts out."""

    def __init__(
        self, model: Classifier, curriculum: Curriculum, pictures: Tensor, test_pictures: Tensor
    ) -> None:
        model.eval().requires_grad_(False)
        self.trunk, self.tail, self.head = model.network.trunk, model.network.tail, model.head
        self.device = model.head.weight.device
        self.pictures, self._test_pictures = pictures, test_pictures
        self.classes = torch.from_numpy(curriculum.train.classes).to(self.device)
        self.base_count = curriculum.base_count

    def maps(self, pictures: Tensor) -> Tensor:
        return in_batches(lambda batch: self.trunk(as_pixels(batch.to(self.device))), pictures)

    @cached_property
    def test_maps(self) -> Tensor:
        return self.maps(self._test_pictures)

    @cached_property
    def test_embeddings(self) -> Tensor:
        return in_batches(self.tail, self.test_maps)

    @cached_property
    def embeddings(self) -> Tensor:
        """Of every training picture."""
        return in_batches(lambda batch: self.tail(self.maps(batch)), self.pictures)

    @cached_property
    def prototypes(self) -> Tensor:
        return class_means(self.embeddings[: self.base_count], self.classes[: self.base_count])

    @cached_property
    def whitening(self) -> Tensor:
        """A matrix that evens out the spread within base classes, and keeps its size."""
        base = slice(self.base_count)
        covariance = (self.embeddings[base] - self.prototypes[self.classes[base]]).T.cov()
        variances, directions = torch.linalg.eigh(covariance)
        return directions / (variances / variances.mean().clamp(min=1e-12) + SHRINKAGE).sqrt()


@torch.no_grad()
def in_batches(function: Callable[[Tensor], Tensor], rows: Tensor) -> Tensor:
    return torch.cat([function(batch) for batch in rows.split(_BATCH)])
