"""From likeness to the chance that an object belongs to a class that was taught."""

import numpy as np
from scipy.special import expit

from focal_core.arrays import Array
from focal_learner.agreement import Trials

CLOSE_UP_LIKENESS = 0.61
GLANCE_LIKENESS = 0.53
"""An object's usual likeness to its class, until lessons show what it is here."""
PRIOR_TRIALS = 1.5
CLASS_SHARE = 0.4
"""How much of a class's own tightness is believed."""
MARGIN = 0.085
"""This far below the usual likeness, an object fits an untaught class just as well."""
SLOPE = 22.0
SETTLED_LESSONS = 3.0
"""Up to this many lessons a class, every second object is expected to be of a new one."""
_MOST_NEW = 0.8


class Calibration:
    """`usual` is, for each class, the likeness to expect of one more of its objects."""

    def __init__(self, prior: float, trials: Trials, class_of: Array, trust: Array) -> None:
        weights = trust[trials.lessons] * np.isfinite(trials.own)
        own, classes = np.nan_to_num(trials.own), class_of[trials.lessons]
        overall = (own @ weights + PRIOR_TRIALS * prior) / (weights.sum() + PRIOR_TRIALS)
        count = class_of.max() + 1
        excess = np.bincount(classes, weights * (own - overall), count)
        self.usual = overall + CLASS_SHARE * excess / (np.bincount(classes, weights, count) + 1)
        unsettled = 0.5 * min(1.0, SETTLED_LESSONS * count / len(class_of)) ** 2
        # Good-Turing: the classes met only once tell how often a new one turns up.
        met_once = np.sum(np.bincount(class_of) == 1) / (len(class_of) + 2)
        new = max(unsettled, min(met_once, _MOST_NEW))
        self._log_odds = np.log((1 - new) / new)

    def chance_known(self, likeness: float, class_number: int) -> float:
        return float(expit(SLOPE * (likeness - self.usual[class_number] + MARGIN) + self._log_odds))
