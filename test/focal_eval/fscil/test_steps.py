import math

import numpy as np
import pytest
import torch
from scipy.spatial.distance import cdist

from focal_eval.fscil.flat_loss import noisy_weights
from focal_eval.fscil.flat_tuning import FlatTuning
from focal_eval.fscil.flatness import measure_flatness
from focal_eval.fscil.prototypes import Metric, NearestPrototype
from focal_eval.fscil.retraining import Retraining
from focal_eval.fscil.scoring import run_steps

BOUND = 1e-5
"""So small that these few easy shots reach it."""


def moves(learner, base):
    """How far each array of the tail has moved, batch norm's statistics among them."""
    start = base.tail.state_dict()
    return {
        name: (one - start[name]).abs().max() for name, one in learner.tail.state_dict().items()
    }


def test_weights_never_leave_the_bound_and_only_the_noisy_ones_move(base, curriculum):
    learner, centres, inside = (
        FlatTuning(base, Metric(), bound=BOUND, rate=0.01),
        noisy_weights(base.tail),
        [],
    )

    def check(tail, _):
        for name, weight in noisy_weights(tail).items():
            inside.append((centres[name] - BOUND <= weight) & (weight <= centres[name] + BOUND))

    learner.tail.register_forward_pre_hook(check)
    run_steps(learner, curriculum, 0)
    assert len(inside) > 2 * 6 * 4 and all(one.all() for one in inside)
    moved = {name: far.item() for name, far in moves(learner, base).items() if far}
    assert moved == pytest.approx(dict.fromkeys(centres, BOUND), rel=0.01)


def test_without_the_clamp_they_leave_it(base, curriculum):
    learner = FlatTuning(base, Metric(), bound=math.inf, rate=0.01)
    run_steps(learner, curriculum, 0)
    assert max(moves(learner, base).values()) > 5 * BOUND


def test_tuning_sees_the_new_shots_and_five_exemplars_of_each_earlier_new_class(base, curriculum):
    learner, sizes = FlatTuning(base, Metric(), bound=BOUND, rate=0.01), []
    learner.tail.register_forward_pre_hook(lambda _, maps: sizes.append(len(maps[0])))
    for shots, expected in zip(curriculum.shots(0), (2 * 7, 2 * 7 + 2 * 5), strict=True):
        learner.learn(shots)
        assert sizes[-1] == expected
    assert torch.equal(learner.prototypes[:4], base.prototypes)


@pytest.mark.parametrize(("normalised", "metric"), [(True, "cosine"), (False, "euclidean")])
def test_the_nearest_prototype_is_found(base, curriculum, normalised, metric):
    learner = NearestPrototype(base, Metric(normalised, whitened=False))
    learner.prototypes = torch.randn(9, 64, generator=torch.Generator().manual_seed(0))
    learner.prototypes *= torch.linspace(0.5, 1, 9)[:, None]
    expected = cdist(base.test_embeddings, learner.prototypes, metric).argmin(axis=1)
    np.testing.assert_equal(learner.predict(96), expected)


def test_whitened_distances_are_mahalanobis_distances(base):
    rows, classes = base.embeddings[:48].numpy(), base.classes[:48].numpy()
    covariance = np.mean([np.cov(rows[classes == number].T) for number in range(4)], axis=0)
    shrunk = covariance / covariance.diagonal().mean() + 0.1 * np.eye(64)
    expected = cdist(rows[:5], rows[5:], "mahalanobis", VI=np.linalg.inv(shrunk))
    whitened = rows @ base.whitening.numpy()
    np.testing.assert_allclose(cdist(whitened[:5], whitened[5:]), expected, rtol=1e-3)


def test_methods_learn_new_classes_and_leave_the_base_model_alone(base, curriculum):
    before = run_steps(NearestPrototype(base, Metric()), curriculum, 0)
    for learner in (
        FlatTuning(base, Metric(), bound=0.005, rate=1e-4),
        Retraining(base, Metric(), keeps_pictures=True, seed=0),
    ):
        run = run_steps(learner, curriculum, 0)
        assert run.base_accuracy[-1] > 80 and run.new_accuracy[-1] > 80
        assert run.accuracy[1] == pytest.approx(
            (2 * run.base_accuracy[1] + run.new_accuracy[1]) / 3
        )
    assert run_steps(NearestPrototype(base, Metric()), curriculum, 0) == before


def test_flatness_is_zero_without_noise_and_worsens_with_it(base):
    none, some, much = (measure_flatness(base, bound, draws=8) for bound in (0, 0.005, 0.05))
    assert (none.indicator, none.variance) == pytest.approx((0, 0))
    assert 0 < some.indicator < much.indicator
    assert much.indicator == pytest.approx(much.variance + (much.noisy_loss - much.loss) ** 2)
