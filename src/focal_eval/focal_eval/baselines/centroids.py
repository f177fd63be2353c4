"""The baselines that keep centroids, and ask about the object farthest from them."""

import numpy as np
from scipy.special import softmax

from focal_core.arrays import Array
from focal_core.poses import unit
from focal_eval.baselines.incremental import Baseline

_EXEMPLARS = 2000
_CBCL_THRESHOLD = 17.0


class NearestClassMean(Baseline):
    """NCM."""

    def __init__(self, *, seed: int = 0) -> None:
        super().__init__(seed=seed)
        self._centroids: list[Array] = []
        self._counts: list[int] = []

    @property
    def size_bytes(self) -> int:
        return sum(centroid.nbytes for centroid in self._centroids)

    def probabilities(self, features: Array) -> Array:
        return softmax(-self._distances(features), axis=1)

    def _uncertainty(self, features: Array) -> float:
        return float(self._distances(features).min(axis=1).mean())

    def _learn(self, class_number: int, features: Array) -> None:
        self._join(class_number, features)

    def _join(self, number: int, features: Array) -> None:
        """Average views into a centroid; the number after the last starts a new one."""
        if number == len(self._centroids):
            self._centroids.append(np.zeros_like(features[0]))
            self._counts.append(0)
        self._counts[number] += len(features)
        shift = (features - self._centroids[number]).sum(axis=0) / self._counts[number]
        self._centroids[number] = self._centroids[number] + shift

    def _distances(self, features: Array) -> Array:
        centroids = np.array(self._centroids)
        lengths = np.einsum("ij,ij->i", features, features)[:, None] + (centroids**2).sum(axis=1)
        return np.sqrt(np.maximum(lengths - 2 * features @ centroids.T, 1e-12))


class Icarl(NearestClassMean):
    """iCaRL on frozen features: the nearest mean of exemplars that herding keeps in a budget."""

    def __init__(self, *, seed: int = 0, budget: int = _EXEMPLARS) -> None:
        super().__init__(seed=seed)
        self._budget = budget
        self._exemplars: dict[int, Array] = {}

    @property
    def size_bytes(self) -> int:
        return sum(kept.nbytes for kept in self._exemplars.values())

    def _learn(self, class_number: int, features: Array) -> None:
        each = max(1, self._budget // len(self.labels))
        pool = np.vstack([self._exemplars.get(class_number, features[:0]), unit(features)])
        self._exemplars[class_number] = _herded(pool, each)
        self._exemplars = {number: kept[:each] for number, kept in self._exemplars.items()}
        self._centroids = [unit(kept.mean(axis=0)) for kept in self._exemplars.values()]

    def _distances(self, features: Array) -> Array:
        return super()._distances(unit(features))


class CentroidBasedConceptLearning(NearestClassMean):
    """CBCL: several centroids a class. The nearest vote, by closeness over their class's size."""

    def __init__(self, *, seed: int = 0, k: int = 1) -> None:
        super().__init__(seed=seed)
        self._voters = k
        self._classes: list[int] = []

    def probabilities(self, features: Array) -> Array:
        distances = self._distances(features)
        last = min(self._voters, len(self._classes)) - 1
        voting = distances <= np.partition(distances, last, axis=1)[:, [last]]
        membership = np.eye(len(self.labels), dtype=np.float32)[self._classes]
        votes = (voting / distances) @ membership / np.bincount(self._classes, self._counts)
        return votes / votes.sum(axis=1, keepdims=True)

    def _learn(self, class_number: int, features: Array) -> None:
        own = [number for number, of in enumerate(self._classes) if of == class_number]
        for view in features:
            distances = [np.linalg.norm(self._centroids[number] - view) for number in own]
            if own and min(distances) < _CBCL_THRESHOLD:
                self._join(own[int(np.argmin(distances))], view[None])
            else:
                own.append(len(self._classes))
                self._classes.append(class_number)
                self._join(own[-1], view[None])


def _herded(pool: Array, count: int) -> Array:
    """Rows in the order in which their running mean best follows the pool's."""
    mean, total = pool.mean(axis=0), np.zeros_like(pool[0])
    left = np.ones(len(pool), bool)
    order = []
    for step in range(1, min(count, len(pool)) + 1):
        # The rows have unit length, so the nearest to a target has the largest product with it.
        order.append(int(np.where(left, pool @ (step * mean - total), -np.inf).argmax()))
        left[order[-1]] = False
        total = total + pool[order[-1]]
    return pool[order]
