import pytest
from support.features import examples, views_of

from focal_core.labels import NOT_AN_OBJECT
from focal_learner import wording
from focal_learner.closed_form import ClosedFormGbcl
from focal_learner.knowledge import Knowledge
from focal_learner.query import query_about


@pytest.mark.parametrize(
    ("guess", "text"),
    [
        ("", "What is this?"),
        ("mug", "Is this a mug?"),
        ("apple", "Is this an apple?"),
        ("usb stick", "Is this a usb stick?"),
        ("glass", "Is this a glass?"),
        ("scissors", "Are these scissors?"),
    ],
)
def test_a_guess_makes_a_natural_question(guess, text):
    assert wording.question(guess) == text


def test_a_query_offers_only_a_good_guess_and_never_a_refuted_one():
    knowledge = Knowledge(ClosedFormGbcl)
    knowledge.teach([*examples(5, 3), (NOT_AN_OBJECT, views_of(6, 0))])
    known = query_about(knowledge.method, views_of(2, 9), "robot")
    assert (known.text, known.guess, known.guesses[0]) == ("Is this a c2?", "c2", "c2")
    assert "check" in known.reason and len(known.guesses) == 3
    new = query_about(knowledge.method, views_of(8, 0), "robot")
    assert (new.text, new.guess) == ("What is this?", "") and "don't know" in new.reason
    wrong = query_about(knowledge.method, views_of(2, 9), "objector", "c2")
    assert wrong.text == "What is this?" and "c2" not in wrong.guesses
    nothing = query_about(knowledge.method, views_of(6, 1), "person")
    assert not nothing.guess and NOT_AN_OBJECT not in nothing.guesses
