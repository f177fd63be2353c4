"""The default classifier: each class's mixture, under one covariance that all classes share."""

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.sparse import csr_matrix

from focal_core.arrays import Array
from focal_learner.lesson_table import LessonTable

RIDGE = 0.004
"""Added to the covariance of unit features, whose trace is about 0.4."""
SHARPNESS = 15.0
PULL = 0.25
"""How far each component is drawn to its class's mean."""
FREQUENCY = 0.3
"""A class's prior is its number of lessons to this power: one with many looks needs many."""
_FULL_TRUST = 0.9
_SHORTLIST = 12


class Discriminant:
    """Equation 4 with von Mises-Fisher components in the whitened space. Nothing is trained.

    Only the classes whose means are nearest a view are scored in full, and each is whitened when
    first needed, so that a lesson costs little however large the memory.
    """

    def __init__(self, table: LessonTable, trust: Array) -> None:
        self._table = table
        self._trust = trust = np.where(trust < _FULL_TRUST, trust, 1.0)
        means, count = table.means.array, len(table)
        lesson_counts = np.bincount(table.class_of, trust)
        self._log_priors = FREQUENCY * np.log(lesson_counts, dtype=np.float32)
        shares = trust / lesson_counts[table.class_of]
        averaging = csr_matrix((shares.astype(np.float32), (table.class_of, np.arange(count))))
        self._centres = averaging @ means
        # The scatter within and between lessons is the second moment less that of the centres,
        # and less the doubted share of each lesson's mean. Few lessons have one.
        doubted = trust < 1
        weights = np.sqrt(np.append(lesson_counts, 1 - trust[doubted]), dtype=np.float32)
        excess = np.vstack([self._centres, means[doubted]]) * weights[:, None]
        covariance = table.moment - excess.T @ excess
        covariance /= count * RIDGE
        covariance[np.diag_indices_from(covariance)] += 1
        self._factor = cho_factor(covariance.T, overwrite_a=True, check_finite=False)
        self._centre_duals = self._duals(self._centres)
        self._mixtures: dict[int, tuple[Array, Array]] = {}

    def scores(self, features: Array) -> Array:
        """A soft maximum of whitened cosines for each view (rows) and class; -1 if far off."""
        rough = features @ self._centre_duals.T
        count = min(_SHORTLIST, rough.shape[1])
        listed = rough >= np.partition(rough, -count, axis=1)[:, [-count]]
        classes = np.flatnonzero(listed.any(axis=0)).tolist()
        self._whiten([number for number in classes if number not in self._mixtures])
        duals, weights = zip(*(self._mixtures[number] for number in classes), strict=True)
        kernel = np.exp(SHARPNESS * np.vstack(duals) @ features.T)
        ends = np.cumsum([len(part) for part in weights])
        parts = np.split(kernel, ends[:-1])
        pooled = [shares @ part for shares, part in zip(weights, parts, strict=True)]
        rough[:, classes] = (np.log(pooled).T + self._log_priors[classes]) / SHARPNESS
        return np.where(listed, rough, -1)

    def _whiten(self, classes: list[int]) -> None:
        if not classes:
            return
        mixtures = [self._table.mixture(number, self._trust) for number in classes]
        pulled = [
            (1 - PULL) * components + PULL * self._centres[number]
            for number, (components, _) in zip(classes, mixtures, strict=True)
        ]
        duals = np.split(self._duals(np.vstack(pulled)), np.cumsum(list(map(len, pulled)))[:-1])
        for number, dual, (_, weights) in zip(classes, duals, mixtures, strict=True):
            self._mixtures[number] = (dual, weights)

    def _duals(self, vectors: Array) -> Array:
        """Σ⁻¹v / √(vᵀΣ⁻¹v): a view's product with it is their whitened cosine, up to a factor."""
        solved = cho_solve(self._factor, vectors.T, check_finite=False).T
        return solved / np.sqrt((solved * vectors).sum(axis=1, keepdims=True))
