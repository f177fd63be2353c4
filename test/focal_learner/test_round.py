import numpy as np
import pytest
from support.features import examples, views_of

from focal_learner.closed_form import ClosedFormGbcl
from focal_learner.knowledge import Knowledge
from focal_learner.profiles import PROFILES
from focal_learner.round import Policy, play_round


class Table:
    """Eyes and teacher. Each object is the class that it seems at a glance, and its true one."""

    def __init__(self, objects, *, answers=True):
        self.objects, self.answers = objects, answers
        self.swept, self.asked, self.told = [], [], []

    def glance(self):
        return [views_of(seems, 50 + i, count=1) for i, (seems, _) in enumerate(self.objects)]

    def sweep(self, index):
        self.swept.append(index)
        return views_of(self.objects[index][1], 50 + index)

    def tell(self, text):
        self.told.append(text)

    def ask(self, text, index, views, learn):
        self.asked.append(index)
        return learn(f"C{self.objects[index][1]}") if self.answers else None


def play(table, policy):
    knowledge = Knowledge(ClosedFormGbcl)
    knowledge.teach(examples(2, 8))
    return play_round(knowledge, table, table, policy, np.random.default_rng(1))


@pytest.mark.parametrize(("sweep", "swept"), [("chosen", [1]), ("all", [0, 1, 2]), ("none", [])])
def test_the_new_object_is_asked_about_and_the_rest_are_named(sweep, swept):
    table = Table([(0, 0), (5, 5), (1, 1)])
    outcome = play(table, Policy(sweep))
    assert [one.label for one in outcome.recognitions] == ["c0", None, "c1"]
    assert [lesson.label for lesson in outcome.lessons] == ["c5"]
    assert (table.swept, table.asked) == (swept, [1])
    assert "c0, c1" in table.told[0] and "c5" in table.told[-1]


def test_a_known_table_needs_no_question_unless_the_policy_insists():
    quiet, insistent = Table([(0, 0), (1, 1)]), Table([(0, 0), (1, 1)])
    assert not play(quiet, Policy("chosen")).lessons and not quiet.swept
    assert len(play(insistent, Policy("all", questions=2, always_ask=True)).lessons) == 2


def test_a_table_costs_at_most_one_fruitless_sweep():
    table = Table([(5, 0), (6, 0), (7, 1), (8, 1)])
    play(table, Policy("chosen"))
    assert len(table.swept) == 2 and table.asked == table.swept[1:]


def test_an_empty_table_or_a_skip_makes_no_lesson():
    assert not play(Table([]), Policy("chosen")).lessons
    assert not play(Table([(5, 5)], answers=False), Policy("chosen")).lessons


@pytest.mark.parametrize(("profile", "asked"), [("default", []), ("paper", [0])])
def test_what_is_no_object_is_passed_over_unless_the_method_cannot_tell(profile, asked):
    knowledge, table = Knowledge(PROFILES[profile].method), Table([(0, 0)])
    knowledge.teach([("That is not an object", views_of(0, 50))])
    play_round(knowledge, table, table, Policy("chosen"), np.random.default_rng(0))
    assert table.asked == asked and table.told[0] == "I see nothing on a table."
