"""Streaming linear discriminant analysis (Hayes and Kanan), which asks at random."""

import numpy as np
from scipy.special import softmax

from focal_core.arrays import Array
from focal_eval.baselines.centroids import NearestClassMean

_SHRINKAGE = 1e-4
"""Avalanche's default."""


class StreamingLda(NearestClassMean):
    def __init__(self, *, seed: int = 0) -> None:
        super().__init__(seed=seed)
        self._scatter: Array = np.zeros(1)
        self._weights: Array = np.zeros(1)

    @property
    def size_bytes(self) -> int:
        return super().size_bytes + self._scatter.size * np.float32().nbytes

    def probabilities(self, features: Array) -> Array:
        biases = -0.5 * (np.array(self._centroids) * self._weights.T).sum(axis=1)
        return softmax(features @ self._weights + biases, axis=1)

    def _uncertainty(self, features: Array) -> float:
        return 0.0

    def _learn(self, class_number: int, features: Array) -> None:
        known = class_number < len(self._centroids)
        before = (features - self._centroids[class_number] if known else features).astype(float)
        self._join(class_number, features)
        # Welford's update, for a batch.
        self._scatter = self._scatter + before.T @ (features - self._centroids[class_number])
        covariance = (1 - _SHRINKAGE) * self._scatter / sum(self._counts)
        covariance += _SHRINKAGE * np.eye(len(covariance))
        self._weights = np.linalg.solve(covariance, np.transpose(self._centroids))
