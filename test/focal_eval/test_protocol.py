import numpy as np
import pytest
from support.features import examples, feature_set

from focal_core.errors import InputError
from focal_core.poses import unit
from focal_eval.baselines.centroids import Icarl
from focal_eval.baselines.slda import StreamingLda
from focal_eval.methods import parse_methods
from focal_eval.protocol import Protocol, run_protocol
from focal_eval.studies import appearances_until_asked, open_set, update_cost
from focal_learner.knowledge import Knowledge

FEATURES = feature_set()
FOCAL, GBCL = parse_methods("focal, GBCL@dinov2")
FORGETFUL = ("ft", "lwf", "ewc")


@pytest.mark.parametrize("spec", parse_methods("all", backbone="dinov2"), ids=lambda x: x.name)
def test_every_method_learns_and_repeats_itself(spec):
    first, second = (run_protocol(FEATURES, spec, Protocol(16), seed=1) for _ in range(2))
    assert first.accuracy == second.accuracy and len(first.accuracy) == len(first.update_ms) == 16
    assert first.accuracy[0] == 25 and 4 <= first.all_classes_at <= 13 and first.memory_bytes > 0
    assert first.accuracy[-1] >= (25 if spec.kind in FORGETFUL else 99)


def test_k_objects_are_labelled_and_a_sure_learner_may_skip():
    assert run_protocol(FEATURES, FOCAL, Protocol(5, labelled=3), 0).questions == 15
    frugal = run_protocol(FEATURES, FOCAL, Protocol(16, always_ask=False), 0)
    assert frugal.questions < 14 and frugal.accuracy[-1] == 100


def test_slips_are_wrong_answers():
    assert run_protocol(FEATURES, FOCAL, Protocol(16, slips=1.0), 0).accuracy[-1] == 0


@pytest.mark.parametrize("text", ["sldaa", "gbcl@vgg", "ncm:p=0.1", "gbcl:p=2", "gbcl:p=x", " "])
def test_a_mistyped_method_is_refused(text):
    with pytest.raises(InputError):
        parse_methods(text)


def test_streaming_lda_equals_batch_lda():
    knowledge = Knowledge(StreamingLda)
    knowledge.teach(examples(4, 4))
    rows, labels = FEATURES.stacked(list(range(16)))
    classes = np.unique(labels, return_inverse=True)[1]
    means = np.array([rows[classes == number].mean(axis=0) for number in range(4)])
    covariance = (1 - 1e-4) * np.cov((rows - means[classes]).T, bias=True) + 1e-4 * np.eye(96)
    weights = np.linalg.solve(covariance, means.T)
    queries = means.mean(axis=0) + 0.002 * np.random.default_rng(0).standard_normal((50, 96))
    expected = (queries @ weights - 0.5 * np.diag(means @ weights)).argmax(axis=1)
    assert np.array_equal(knowledge.method.probabilities(queries).argmax(axis=1), expected)


def test_icarl_keeps_to_its_budget():
    knowledge = Knowledge(lambda: Icarl(budget=20))
    knowledge.teach(lessons := examples(4, 3))
    assert knowledge.method.size_bytes == 20 * 96 * 4
    assert knowledge.method.probabilities(unit(lessons[2][1].features)).argmax(axis=1).min() == 2


def test_the_studies_tell_the_default_from_the_paper():
    ours, theirs = (open_set(FEATURES, x, classes=None, objects=2, seeds=2) for x in (FOCAL, GBCL))
    assert ours.known_named > 90 and ours.others_unknown > 90 and theirs.others_unknown == 0
    assert appearances_until_asked(FEATURES, FOCAL, late="C2", seeds=2) == [1, 1]
    assert 0 < update_cost(FEATURES, FOCAL, lessons=7, classes=6).memory_bytes < 7 * 8 * 200
    with pytest.raises(InputError, match="cannot teach"):
        open_set(FEATURES, FOCAL, classes=None, objects=9, seeds=1)
