"""GBCL as published. docs/methods.md states each reading that the paper leaves open."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from focal_core.arrays import Array
from focal_learner.acquisition import PAPER_DELTA, uncertainty
from focal_learner.lesson import Lesson, Statistics
from focal_learner.linear_classifier import LinearClassifier
from focal_learner.method import Method, Views
from focal_learner.mixture import (
    PAPER_P,
    Component,
    Mixture,
    add_to,
    cluster,
    log_likelihood,
    pseudo_features,
)


class Gbcl(Method):
    def __init__(self, *, p: float = PAPER_P, delta: float = PAPER_DELTA, seed: int = 0) -> None:
        self._threshold = p
        self._delta = delta
        self._seed = seed
        self.mixtures: dict[str, Mixture] = {}
        self._lesson_count = 0
        self._latest: dict[str, tuple[Array, Mixture]] = {}
        """By its label, the views of the lesson just taught and its class's mixture before it."""
        self._classifier: LinearClassifier | None = None

    @property
    def labels(self) -> Sequence[str]:
        return list(self.mixtures)

    @property
    def size_bytes(self) -> int:
        components = [one for mixture in self.mixtures.values() for one in mixture.values()]
        return sum(one.mean.nbytes + one.variance.nbytes for one in components)

    def summarise(self, label: str, views: Views) -> Statistics:
        added = cluster(self.mixtures.get(label, {}), views.features, threshold=self._threshold)
        return {
            "components": np.array(list(added), np.int64),
            "counts": np.array([part.count for part in added.values()], np.int32),
            "means": np.array([part.mean for part in added.values()], np.float32),
            "variances": np.array([part.variance for part in added.values()], np.float32),
        }

    def absorb(self, lessons: Sequence[Lesson], views: Views | None = None) -> None:
        for lesson in lessons:
            mixture = self.mixtures.setdefault(lesson.label, {})
            self._latest = {lesson.label: (views.features, dict(mixture))} if views else {}
            columns = (lesson.statistics[k] for k in ("components", "counts", "means", "variances"))
            for key, count, mean, variance in zip(*columns, strict=True):
                add_to(mixture, int(key), Component(int(count), mean, variance))
        self._lesson_count += len(lessons)
        self._classifier = None

    def fit(self) -> None:
        if self.mixtures:
            self._fit()

    def probabilities(self, features: Array) -> Array:
        return self._fit().probabilities(features)

    def interest(self, views: Views) -> float:
        if not self.mixtures:
            return 0.0
        likelihoods = [log_likelihood(one, views.features) for one in self.mixtures.values()]
        return uncertainty(softmax(np.transpose(likelihoods), axis=1), delta=self._delta)

    def _fit(self) -> LinearClassifier:
        """A fresh layer, trained on the latest views and on pseudo-features for all before."""
        if self._classifier is None:
            random = np.random.default_rng([self._seed, self._lesson_count])
            samples = []
            for label, mixture in self.mixtures.items():
                views, rehearsed = self._latest.get(label, (None, mixture))
                parts = [pseudo_features(one, random) for one in rehearsed.values()]
                samples.append(np.vstack(parts if views is None else [views, *parts]))
            classes = np.repeat(np.arange(len(samples)), [len(rows) for rows in samples])
            self._classifier = LinearClassifier(seed=int(random.integers(2**32)))
            self._classifier.train(np.vstack(samples), classes)
        return self._classifier
