"""The few means that stand for a lesson's views in the default profile."""

import numpy as np
from scipy.spatial.distance import cdist

from focal_core.arrays import Array
from focal_learner.lesson import Statistics
from focal_learner.method import Views

MAX_COMPONENTS = 8
_ROUNDS = 6


def find_components(views: Views) -> Statistics:
    """k-means over the views. A glance keeps a component to itself, which `glance` marks."""
    features = views.features
    glances = int(views.with_glance)
    groups = _clusters(features[: len(features) - glances], MAX_COMPONENTS - glances)
    groups = np.append(groups, np.full(glances, MAX_COMPONENTS))
    names, counts = np.unique(groups, return_counts=True)
    return {
        "counts": counts.astype(np.int32),
        "means": np.array([features[groups == name].mean(axis=0) for name in names], np.float16),
        "glance": names == MAX_COMPONENTS,
    }


def _clusters(features: Array, most: int) -> Array:
    """A group for each row. The starts are far apart, so the result needs no seed."""
    if len(features) <= most:
        return np.arange(len(features))
    means = features[[cdist(features, features.mean(axis=0, keepdims=True)).argmax()]]
    while len(means) < most:
        means = np.vstack([means, features[cdist(features, means).min(axis=1).argmax()]])
    for _ in range(_ROUNDS):
        groups = cdist(features, means).argmin(axis=1)
        means = np.array([features[groups == name].mean(axis=0) for name in np.unique(groups)])
    return groups
