"""The baselines that train a linear layer, with GBCL's own schedule."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from focal_core.arrays import Array
from focal_eval.baselines.incremental import Baseline
from focal_learner.linear_classifier import LinearClassifier, Penalty, outputs

_DISTILLATION_TEMPERATURE = 2.0
_EWC_STRENGTH = 100.0


class FineTuning(Baseline):
    """FT: the layer goes on training, on the latest lesson alone."""

    def __init__(self, *, seed: int = 0) -> None:
        super().__init__(seed=seed)
        self._classifier = LinearClassifier(seed=seed)

    @property
    def size_bytes(self) -> int:
        return self._classifier.weights.nbytes

    def probabilities(self, features: Array) -> Array:
        return self._classifier.probabilities(features)

    def _learn(self, class_number: int, features: Array) -> None:
        penalty = self._penalty() if len(self._classifier.weights) else None
        self._classifier.train(features, np.full(len(features), class_number), penalty)

    def _penalty(self) -> Penalty | None:
        return None


class LearningWithoutForgetting(FineTuning):
    """LWF: on the new views, the old classes' outputs are held to what they were."""

    def _penalty(self) -> Penalty:
        before = self._classifier.weights.clone()

        def distillation(features: Tensor, logits: Tensor) -> Tensor:
            targets = (outputs(before, features) / _DISTILLATION_TEMPERATURE).softmax(dim=1)
            softened = logits[:, : len(before)] / _DISTILLATION_TEMPERATURE
            return _DISTILLATION_TEMPERATURE**2 * cross_entropy(softened, targets)

        return distillation


class ElasticWeightConsolidation(FineTuning):
    """EWC: each weight is tied to its old value by the summed diagonal Fisher information."""

    def __init__(self, *, seed: int = 0) -> None:
        super().__init__(seed=seed)
        self._fisher = torch.empty(0)

    @property
    def size_bytes(self) -> int:
        return super().size_bytes + self._fisher.nbytes

    def _learn(self, class_number: int, features: Array) -> None:
        super()._learn(class_number, features)
        chances = self.probabilities(features)
        inputs = np.column_stack([features, np.ones(len(features), np.float32)])
        fisher = torch.tensor((chances * (1 - chances)).T @ inputs**2 / len(features))
        if len(self._fisher):
            fisher[: len(self._fisher)] += self._fisher
        self._fisher = fisher

    def _penalty(self) -> Penalty:
        before = self._classifier.weights.clone()
        # Beyond 1 / learning rate, a spring makes SGD overshoot.
        stiffness = (_EWC_STRENGTH * self._fisher).clamp(max=100)

        def springs(_features: Tensor, _logits: Tensor) -> Tensor:
            moved = self._classifier.weights[: len(before)] - before
            return (stiffness * moved**2).sum() / 2

        return springs


class CopyWeightsWithReinit(FineTuning):
    """CWR: a fresh layer learns each lesson; its row for that class is averaged into a kept one."""

    def __init__(self, *, seed: int = 0) -> None:
        super().__init__(seed=seed)
        self._rows: dict[int, list[Tensor]] = {}

    def _learn(self, class_number: int, features: Array) -> None:
        # The lesson's class is output 1. Output 0 stands for the rest, or nothing would be learned.
        temporary = LinearClassifier(seed=self._seed + sum(map(len, self._rows.values())))
        temporary.train(features, np.ones(len(features), int))
        self._rows.setdefault(class_number, []).append(temporary.weights[1])
        means = [torch.stack(rows).mean(dim=0) for rows in self._rows.values()]
        self._classifier.weights = torch.stack(means)


class BatchLearning(FineTuning):
    """FLB: every view is kept, and a fresh layer is trained on them all."""

    def __init__(self, *, seed: int = 0) -> None:
        super().__init__(seed=seed)
        self._features: list[Array] = []
        self._classes: list[int] = []

    @property
    def size_bytes(self) -> int:
        return sum(part.nbytes for part in self._features)

    def _learn(self, class_number: int, features: Array) -> None:
        self._features.append(features)
        self._classes += [class_number] * len(features)
        self._classifier = LinearClassifier(seed=self._seed + len(self._features))
        self._classifier.train(np.vstack(self._features), np.array(self._classes))
