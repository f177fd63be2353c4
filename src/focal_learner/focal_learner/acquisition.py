"""The paper's measure of how much an object's name would teach (section 2.2)."""

import numpy as np
from scipy.special import entr

from focal_core.arrays import Array

PAPER_DELTA = 0.7


def uncertainty(probabilities: Array, *, delta: float = PAPER_DELTA) -> float:
    """Equation 5, from the probability of each class (columns) in each view (rows)."""
    entropy = entr(probabilities).sum(axis=1).mean()
    agreement = np.bincount(probabilities.argmax(axis=1)).max() / len(probabilities)
    return float(delta * entropy + (1 - delta) / agreement)
