"""The paper's classifier: one linear layer, trained by SGD (section 3.1)."""

from collections.abc import Callable

import torch
from scipy.special import softmax
from torch import Tensor
from torch.nn.functional import cross_entropy

from focal_core.arrays import Array

EPOCHS = 25
BATCH = 64

Penalty = Callable[[Tensor, Tensor], Tensor]
"""A further loss, from a batch's features and the layer's outputs for them."""


class LinearClassifier:
    """The layer grows as classes come. `weights` has a row for each, its bias last."""

    def __init__(self, *, seed: int) -> None:
        self._random = torch.Generator().manual_seed(seed)
        self.weights = torch.empty(0)

    def train(self, features: Array, classes: Array, penalty: Penalty | None = None) -> None:
        inputs, targets = torch.tensor(features), torch.tensor(classes)
        width = inputs.shape[1]
        more = max(0, int(classes.max()) + 1 - len(self.weights))
        # As torch.nn.Linear starts.
        rows = (2 * torch.rand(more, width + 1, generator=self._random) - 1) / width**0.5
        self.weights = torch.cat([self.weights.detach(), rows]).requires_grad_()
        descent = torch.optim.SGD([self.weights], lr=0.01, momentum=0.9, weight_decay=5e-4)
        for _ in range(EPOCHS):
            for batch in torch.randperm(len(inputs), generator=self._random).split(BATCH):
                batch_inputs = inputs[batch]
                logits = outputs(self.weights, batch_inputs)
                loss = cross_entropy(logits, targets[batch])
                descent.zero_grad()
                (loss + penalty(batch_inputs, logits) if penalty else loss).backward()
                descent.step()
        self.weights = self.weights.detach()

    def probabilities(self, features: Array) -> Array:
        weights = self.weights.numpy()
        return softmax(features @ weights[:, :-1].T + weights[:, -1], axis=1)


def outputs(weights: Tensor, features: Tensor) -> Tensor:
    return torch.nn.functional.linear(features, weights[:, :-1], weights[:, -1])
