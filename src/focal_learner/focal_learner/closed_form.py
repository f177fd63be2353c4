"""The default profile's GBCL: components within each lesson, and nothing to train.

All that it knows is a function of the set of lessons, not of their order.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from focal_core.arrays import Array
from focal_learner.acquisition import uncertainty
from focal_learner.agreement import Agreement, likeness, trust_in
from focal_learner.calibration import CLOSE_UP, GLANCE, Calibration, Prior
from focal_learner.components import find_components
from focal_learner.discriminant import Discriminant
from focal_learner.lesson import Lesson, Statistics
from focal_learner.lesson_table import LessonTable
from focal_learner.method import Method, Recognition, Views

NAMING_CONFIDENCE = 0.5
SURE_CONFIDENCE = 0.8
"""Below this the robot always asks."""
CHECKS = 0.6
LEAST_CHECKS = 0.1
"""A sure guess is checked with the chance CHECKS over its class's lessons, or at least this."""
AMBIGUITY = 0.12
"""The weight of equation 5 beside novelty."""
CONTRADICTING_TRUST = 0.3


@dataclass(frozen=True)
class _Fitted:
    rivals: Array
    trust: Array
    discriminant: Discriminant
    calibrations: dict[Prior, Calibration]
    """That of glances is added when it is first needed."""


@dataclass(frozen=True)
class _Verdict:
    class_number: int
    probabilities: Array
    likeness: float
    confidence: float


class ClosedFormGbcl(Method):
    def __init__(self) -> None:
        self._table = table = LessonTable()
        self._agreements = {CLOSE_UP: Agreement(table), GLANCE: Agreement(table, glances=True)}
        self._fitted: _Fitted | None = None

    @property
    def labels(self) -> Sequence[str]:
        return self._table.labels

    @property
    def size_bytes(self) -> int:
        return self._table.size_bytes

    def summarise(self, label: str, views: Views) -> Statistics:
        return find_components(views)

    def absorb(self, lessons: Sequence[Lesson], views: Views | None = None) -> None:
        self._table.extend(lessons)
        self._fitted = None

    def inherit(self, earlier: Method, places: Sequence[int]) -> None:
        assert isinstance(earlier, ClosedFormGbcl)
        for prior, agreement in self._agreements.items():
            agreement.inherit(earlier._agreements[prior], np.array(places))

    def fit(self) -> None:
        if self.labels:
            self._fit()

    def probabilities(self, features: Array) -> Array:
        return softmax(CLOSE_UP.log_odds * self._fit().discriminant.scores(features), axis=1)

    def recognise(self, views: Views) -> Recognition:
        if not self.labels:
            return Recognition()
        verdict = self._judge(views)
        best = self.labels[verdict.class_number]
        named = verdict.confidence >= NAMING_CONFIDENCE
        return Recognition(best if named else None, best, verdict.confidence)

    def interest(self, views: Views) -> float:
        """Mostly novelty: entropy alone finds look-alikes, and meets new classes late."""
        if not self.labels:
            return 0.0
        verdict = self._judge(views)
        return AMBIGUITY * uncertainty(verdict.probabilities) - verdict.likeness

    def doubt(self, views: Views) -> float:
        if not self.labels:
            return 1.0
        verdict = self._judge(views)
        if verdict.confidence < SURE_CONFIDENCE:
            return 1.0
        return max(LEAST_CHECKS, CHECKS / self._table.lesson_counts[verdict.class_number])

    def contradiction(self, number: int) -> str | None:
        fitted = self._fit()
        contradicts = fitted.trust[number] < CONTRADICTING_TRUST
        return self.labels[fitted.rivals[number]] if contradicts else None

    def _judge(self, views: Views) -> _Verdict:
        """The confidence is P(this class | a taught one) times P(a taught one)."""
        fitted = self._fit()
        prior = GLANCE if views.is_glance else CLOSE_UP
        if prior not in fitted.calibrations:
            trials = self._agreements[prior].trials()
            fitted.calibrations[prior] = Calibration(prior, trials, self._table.class_of)
        probabilities = softmax(prior.log_odds * fitted.discriminant.scores(views.features), axis=1)
        mean = probabilities.mean(axis=0)
        best = int(mean.argmax())
        alike = float(likeness(views.features, *self._table.mixture(best, fitted.trust)).mean())
        confidence = float(mean[best]) * fitted.calibrations[prior].chance_known(alike, best)
        return _Verdict(best, probabilities, alike, confidence)

    def _fit(self) -> _Fitted:
        if self._fitted is None:
            table, trials = self._table, self._agreements[CLOSE_UP].trials()
            trust = trust_in(trials, table.lesson_counts)
            calibrations = {CLOSE_UP: Calibration(CLOSE_UP, trials, table.class_of)}
            self._fitted = _Fitted(trials.rival, trust, Discriminant(table, trust), calibrations)
        return self._fitted
