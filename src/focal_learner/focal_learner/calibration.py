"""From likeness to the chance that an object belongs to a class that was taught."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from focal_core.arrays import Array
from focal_learner.agreement import Trials


@dataclass(frozen=True)
class Prior:
    """What to expect of one kind of view, until lessons show otherwise."""

    likeness: float
    """Of an object to its own class."""
    trials: float
    """How many trials that expectation weighs."""
    log_odds: float
    """Between classes, for each unit of the discriminant's score."""


CLOSE_UP = Prior(likeness=0.61, trials=2.0, log_odds=50.0)
# The robot learns what looked least familiar at a glance, so its trials of glances run low.
GLANCE = Prior(likeness=0.585, trials=10.0, log_odds=35.0)
CLASS_SHARE = 0.4
"""How much of a class's own tightness is believed."""
MARGINS = {0.58: 0.11, 0.67: 0.06}
"""How far below the usual likeness an object fits an untaught class just as well.

It is interpolated by the usual likeness of all classes: looser classes need more room.
"""
SLOPE = 22.0
SETTLED_LESSONS = 3.0
"""Up to this many lessons a class, every second object is expected to be of a new one."""
_MOST_NEW = 0.8
_CLEAR_LEAD = 0.02


class Calibration:
    def __init__(self, prior: Prior, trials: Trials, class_of: Array) -> None:
        own, other = np.nan_to_num(trials.own, nan=-1), np.nan_to_num(trials.other)
        # Only a lesson that would have been named rightly shows what a right name looks like.
        weights = expit((own - other) / _CLEAR_LEAD - 1)
        overall = (own @ weights + prior.trials * prior.likeness) / (weights.sum() + prior.trials)
        classes, lesson_counts = class_of[trials.lessons], np.bincount(class_of)
        count = len(lesson_counts)
        excess = np.bincount(classes, weights * (own - overall), count)
        usual = overall + CLASS_SHARE * excess / (np.bincount(classes, weights, count) + 1)
        self._border = usual - np.interp(overall, list(MARGINS), list(MARGINS.values()))
        unsettled = 0.5 * min(1.0, SETTLED_LESSONS * count / len(class_of)) ** 2
        # Good-Turing: the classes met only once tell how often a new one turns up.
        met_once = np.sum(lesson_counts == 1) / (len(class_of) + 2)
        new = max(unsettled, min(met_once, _MOST_NEW))
        self._log_odds = np.log((1 - new) / new)

    def chance_known(self, likeness: float, class_number: int) -> float:
        return float(expit(SLOPE * (likeness - self._border[class_number]) + self._log_odds))
