"""The robot's own methods in the protocol, taught by lessons on frozen features."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from focal_core.arrays import Array
from focal_learner.knowledge import Knowledge
from focal_learner.method import Method, Views


@dataclass(frozen=True, eq=False)
class Material:
    """`features` has a row for each training position that it is given."""

    features: Callable[[Array], Array]
    classes: Array
    base: Array
    """The positions that the base classes are taught from."""
    test_features: Array


class Taught:
    """Each class's pictures are shared out among `lessons` lessons, if it has that many."""

    def __init__(self, method: Method, material: Material, *, lessons: int) -> None:
        self._knowledge = Knowledge(lambda: method)
        self._material = material
        self._lessons = lessons
        self.learn(material.base)

    def learn(self, shots: Array) -> None:
        features, classes = self._material.features(shots), self._material.classes[shots]
        for number in np.unique(classes):
            rows = features[classes == number]
            lessons = np.array_split(rows, min(len(rows), self._lessons))
            self._knowledge.teach((str(number), Views(views)) for views in lessons)

    def predict(self, count: int) -> Array:
        # Classes are taught in their order, so a column's number is its class's.
        features = self._material.test_features[:count]
        return self._knowledge.method.probabilities(features).argmax(axis=1)
