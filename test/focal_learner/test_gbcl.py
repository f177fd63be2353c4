import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.features import examples, views_of

from focal_learner.acquisition import uncertainty
from focal_learner.gbcl import Gbcl
from focal_learner.knowledge import Knowledge
from focal_learner.mixture import cluster, pseudo_features
from focal_learner.profiles import PROFILES


@given(st.integers(0, 1000), st.integers(1, 40))
def test_streaming_statistics_equal_batch_statistics(seed, count):
    views = np.random.default_rng(seed).normal(3, 0.1, (count, 5))
    (component,) = cluster({}, views, threshold=0).values()
    assert component.count == count
    assert np.allclose(component.mean, views.mean(axis=0))
    assert np.allclose(component.variance, views.var(axis=0))


def test_a_higher_threshold_makes_more_components():
    views = views_of(0, 0, count=60, length=9).features
    counts = [len(cluster({}, views, threshold=p)) for p in (0.01, 0.3, 0.99)]
    assert counts == sorted(counts) and counts[0] == 1 and counts[-1] == 60


def test_pseudo_features_follow_their_component():
    views = np.random.default_rng(0).normal((1, -2), (0.1, 0.3), (2000, 2)).astype("f4")
    (component,) = cluster({}, views, threshold=0).values()
    samples = pseudo_features(component, np.random.default_rng(1))
    assert samples.shape == views.shape
    assert np.allclose(samples.mean(axis=0), (1, -2), atol=0.03)
    assert np.allclose(samples.std(axis=0), (0.1, 0.3), rtol=0.1)


def test_equation_5_by_hand():
    probabilities = np.array([[1.0, 0.0], [0.75, 0.25], [0.25, 0.75]])
    entropy = -2 / 3 * (0.75 * math.log(0.75) + 0.25 * math.log(0.25))
    assert uncertainty(probabilities, delta=0.7) == pytest.approx(0.7 * entropy + 0.3 * 3 / 2)


def test_old_classes_are_not_forgotten_and_a_restart_has_the_same_mixtures(tmp_path):
    memory = PROFILES["paper"].memory(tmp_path / "memory.db")
    live = Knowledge(Gbcl, memory)
    for example in examples(4, 2, length=6):
        live.teach([example])
        live.method.fit()
    restarted = Knowledge(Gbcl, memory)
    for number in range(4):
        new = views_of(number, 9, length=6)
        assert live.method.recognise(new).label == f"c{number}"
        assert restarted.method.recognise(new).label == f"c{number}"
        assert restarted.method.interest(new) == live.method.interest(new)
    assert live.method.interest(views_of(7, 0, length=6)) > live.method.interest(new)
