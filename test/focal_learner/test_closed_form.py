import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.features import examples, views_of

from focal_learner.agreement import Agreement, likeness
from focal_learner.closed_form import ClosedFormGbcl
from focal_learner.components import find_components
from focal_learner.knowledge import Knowledge
from focal_learner.lesson import Lesson
from focal_learner.lesson_table import LessonTable
from focal_learner.method import Views


def taught(lessons):
    knowledge = Knowledge(ClosedFormGbcl)
    knowledge.teach(lessons)
    return knowledge


@given(st.integers(1, 70), st.booleans())
def test_components_account_for_every_view_in_a_bounded_size(count, with_glance):
    views = views_of(0, 0, count=count, with_glance=with_glance)
    statistics = find_components(views)
    counts, means = statistics["counts"], statistics["means"]
    assert counts.sum() == count and len(means) <= 8
    assert np.allclose(counts @ means / count, views.features.mean(axis=0), atol=1e-3)
    assert np.allclose(
        means[statistics["glance"]], views.features[count - with_glance :], atol=1e-3
    )


@pytest.mark.parametrize("count", [1, 12])
def test_one_lesson_names_its_class_and_no_other(count):
    method = taught([("mug", views_of(0, 0, count=count))]).method
    assert method.recognise(views_of(0, 1)).label == "mug"
    stranger = method.recognise(views_of(1, 0))
    assert (stranger.label, stranger.best) == (None, "mug") and stranger.confidence < 0.1


def test_identical_views_and_lessons_break_nothing():
    same = Views(np.repeat(views_of(0, 0, count=1).features, 20, axis=0))
    assert taught([("mug", same)] * 3).method.recognise(same).label == "mug"


@given(st.permutations(range(12)), st.booleans())
def test_the_order_and_grouping_of_lessons_do_not_matter(order, with_glance):
    lessons = examples(4, 3, with_glance=with_glance)
    one_by_one = Knowledge(ClosedFormGbcl)
    for index in order:
        one_by_one.teach([lessons[index]])
        one_by_one.method.fit()
    at_once = taught(lessons)
    for query in (views_of(2, 7), views_of(2, 8, count=1, with_glance=True)):
        first, second = (one.method.recognise(query) for one in (one_by_one, at_once))
        assert first.label == second.label
        assert first.confidence == pytest.approx(second.confidence, abs=1e-4)


def test_trials_equal_leaving_each_lesson_out():
    agreement = Agreement(table := LessonTable())
    for label, views in examples(3, 3):
        table.extend([Lesson(label, find_components(views))])
        trials = agreement.trials()
    for lesson, own_class in enumerate(table.class_of):
        without = (np.arange(len(table)) != lesson).astype(float)
        each = [likeness(table.means.array[lesson], *table.mixture(c, without)) for c in range(3)]
        assert trials.own[lesson] == pytest.approx(each.pop(own_class), abs=1e-5)
        assert trials.other[lesson] == pytest.approx(max(each), abs=1e-5)


def test_a_slip_is_pointed_out_and_does_no_harm():
    knowledge = Knowledge(ClosedFormGbcl)
    *sound, slip = knowledge.teach([*examples(3, 3), ("c1", views_of(0, 5))])
    assert knowledge.contradiction(slip) == "c0"
    assert not any(map(knowledge.contradiction, sound))
    assert knowledge.method.recognise(views_of(0, 5)).label == "c0"


def test_a_class_may_hold_things_that_look_nothing_alike():
    knowledge = Knowledge(ClosedFormGbcl)
    *_, odd = knowledge.teach([*examples(3, 3), ("c1", views_of(8, 0))])
    assert knowledge.contradiction(odd) is None
    assert knowledge.method.recognise(views_of(8, 1)).best == "c1"


def test_it_prefers_the_new_and_checks_the_known_less_and_less():
    known, new = views_of(0, 20), views_of(9, 0)
    few, many = (taught(examples(3, objects)).method for objects in (2, 10))
    assert many.interest(new) > many.interest(known)
    assert many.doubt(new) == 1 > few.doubt(known) > many.doubt(known) > 0


def test_many_classes_are_told_apart():
    method = taught(examples(30, 2)).method
    queries = np.vstack([views_of(number, 5, count=1).features for number in range(30)])
    assert method.probabilities(queries).argmax(axis=1).tolist() == list(range(30))
