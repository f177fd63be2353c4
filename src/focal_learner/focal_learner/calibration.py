"""From likeness to the chance that an object belongs to a class that was taught."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from focal_core.arrays import Array
from focal_learner.agreement import Trials

PRIOR_LESSONS = 2.0
"""The priors count as this many trials."""
PRIOR_SPREAD = 0.08
PRIOR_SPREAD_LESSONS = 6.0
LOOK_ALIKE = 0.25
"""An untaught class may be nearer than any two taught ones are: by this share of the gap."""
CLASS_LESSONS = 4.0
"""A class's own trials count for as much as all classes' once it has this many."""
NEW_CLASSES = 4.0


@dataclass(frozen=True)
class Prior:
    """The usual likeness of an object to its own class, and to the nearest other."""

    familiar: float
    strange: float


CLOSE_UP = Prior(0.66, 0.38)
GLANCE = Prior(0.56, 0.38)


class Calibration:
    """Two Gaussians of one spread over likeness, fitted to the lessons' trials."""

    def __init__(self, prior: Prior, trials: Trials, class_of: Array, trust: Array) -> None:
        weights, classes = trust[trials.lessons], class_of[trials.lessons]
        own_weights = weights * np.isfinite(trials.own)
        other_weights = weights * np.isfinite(trials.other)
        own, other = np.nan_to_num(trials.own), np.nan_to_num(trials.other)
        familiar = _shrunk_mean(own, own_weights, prior.familiar, PRIOR_LESSONS)
        strange = _shrunk_mean(other, other_weights, prior.strange, PRIOR_LESSONS)
        counts = np.bincount(class_of)
        excess = np.bincount(classes, own_weights * (own - familiar), len(counts))
        self._usual = familiar + excess / (
            np.bincount(classes, own_weights, len(counts)) + CLASS_LESSONS
        )
        squares = (own - self._usual[classes]) ** 2
        self._variance = _shrunk_mean(squares, own_weights, PRIOR_SPREAD**2, PRIOR_SPREAD_LESSONS)
        self._gap = (1 - LOOK_ALIKE) * max(familiar - strange, 0.1)
        # Good-Turing: classes met only once tell how often a new one turns up.
        new = (np.sum(counts == 1) + NEW_CLASSES) / (len(class_of) + 2 * NEW_CLASSES)
        self._log_odds = np.log((1 - new) / new)

    def deviation(self, likeness: float, class_number: int) -> float:
        """How many spreads above the usual likeness to that class."""
        return float((likeness - self._usual[class_number]) / np.sqrt(self._variance))

    def chance_known(self, likeness: float, class_number: int) -> float:
        above_midway = likeness - self._usual[class_number] + self._gap / 2
        return float(expit(self._gap * above_midway / self._variance + self._log_odds))


def _shrunk_mean(values: Array, weights: Array, prior: float, prior_weight: float) -> float:
    return float((values @ weights + prior * prior_weight) / (weights.sum() + prior_weight))
