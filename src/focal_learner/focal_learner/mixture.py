"""One class in the paper's GBCL: a uniform mixture of diagonal Gaussians (section 2.1)."""

import hashlib
from dataclasses import dataclass

import numpy as np

from focal_core.arrays import Array

PAPER_P = 0.2
PRIOR_VARIANCE = 0.1
PRIOR_VIEWS = 30.0
"""A component's variance is shrunk to the prior as if it had this many views of it."""


@dataclass(frozen=True, eq=False)
class Component:
    count: int
    mean: Array
    variance: Array

    @classmethod
    def of_one(cls, view: Array) -> "Component":
        return cls(1, view, np.zeros_like(view))

    def joined(self, other: "Component") -> "Component":
        """The statistics of both sets of views. For one more view: equations 1 and 2."""
        count = self.count + other.count
        share, shift = other.count / count, other.mean - self.mean
        variance = (1 - share) * (self.variance + share * shift**2) + share * other.variance
        return Component(count, self.mean + share * shift, variance)

    def log_similarity(self, views: Array) -> Array:
        """The log of the paper's "probability": 0 at the mean, -½ at one deviation throughout."""
        prior = PRIOR_VIEWS * PRIOR_VARIANCE
        variance = (self.count * self.variance + prior) / (self.count + PRIOR_VIEWS)
        return -0.5 * ((views - self.mean) ** 2 / variance).mean(axis=-1)


Mixture = dict[int, Component]
"""Components by id."""


def add_to(mixture: Mixture, component_id: int, part: Component) -> None:
    known = mixture.get(component_id)
    mixture[component_id] = known.joined(part) if known else part


def cluster(mixture: Mixture, views: Array, *, threshold: float) -> Mixture:
    """What these views add to each component, old or new. The mixture is left as it is.

    A view joins the most similar component if the similarity passes the threshold P.
    """
    grown: Mixture = dict(mixture)
    added: Mixture = {}
    for view in views:
        similarity = {key: np.exp(one.log_similarity(view)) for key, one in grown.items()}
        nearest = max(similarity, key=similarity.__getitem__, default=None)
        if nearest is None or similarity[nearest] <= threshold:
            nearest = _new_id(view, len(grown))
        add_to(grown, nearest, Component.of_one(view))
        add_to(added, nearest, Component.of_one(view))
    return added


def log_likelihood(mixture: Mixture, views: Array) -> Array:
    """The log of equation 4, for each view."""
    each = [component.log_similarity(views) for component in mixture.values()]
    return np.logaddexp.reduce(each, axis=0) - np.log(len(each))


def pseudo_features(component: Component, random: np.random.Generator) -> Array:
    """As many samples as the component has had views (section 2.1.1)."""
    noise = random.standard_normal((component.count, len(component.mean)), np.float32)
    return component.mean + np.sqrt(component.variance) * noise


def _new_id(first_view: Array, number: int) -> int:
    """The same on every run, yet apart from those of any other memory."""
    digest = hashlib.blake2b(first_view.tobytes() + str(number).encode(), digest_size=7).digest()
    return int.from_bytes(digest, "big")
