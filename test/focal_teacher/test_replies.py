import pytest
from hypothesis import given
from hypothesis import strategies as st

from focal_core.spelling import near_miss, slips_between
from focal_teacher.replies import Reply, understand

KNOWN = ("mug", "coffee mug", "café", "马克杯", "room 12", "a frame")


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("Mug", Reply("name", "mug")),
        (" MUG ", Reply("name", "mug")),
        ("Cafe\u0301", Reply("name", "café")),
        ("马克杯", Reply("name", "马克杯")),
        ("coffee  mug", Reply("name", "coffee mug")),
        ("mgu", Reply("name", "mgu", "mug")),
        ("cofee mgu", Reply("name", "cofee mgu", "coffee mug")),
        ("udno", Reply("name", "udno", "undo")),
        ("room 13", Reply("name", "room 13")),
        ("", Reply("skip")),
        ("  ", Reply("skip")),
        ("Skip", Reply("skip")),
        ("I don\u2019t know.", Reply("skip")),
        ("undo", Reply("undo")),
        ('"Undo"', Reply("name", "undo")),
        ("Yes!", Reply("name", "mug")),
        ("no", Reply("unnamed")),
        ("No, it's an apple.", Reply("name", "apple")),
        ("a bowl", Reply("name", "bowl")),
        ("a frame", Reply("name", "a frame")),
        ("no entry sign", Reply("name", "no entry sign")),
        ("That is not an object", Reply("name", "not an object")),
        ("no, it is not an object", Reply("name", "not an object")),
        ("../x", Reply("name", "../x")),
    ],
)
def test_what_people_type_is_understood(typed, reply):
    assert understand(typed, "mug", KNOWN) == reply


def test_yes_without_a_guess_is_no_name():
    assert understand("yes", "", KNOWN) == Reply("unnamed")


@given(st.text("abc", min_size=4, max_size=12), st.data())
def test_any_one_slip_is_caught(word, data):
    i = data.draw(st.integers(0, len(word) - 2))
    head, a, b, tail = word[:i], word[i], word[i + 1], word[i + 2 :]
    slips = {head + middle + tail for middle in (b + a, b, a + "x" + b, "x" + b)} - {word}
    for slip in slips:
        assert slips_between(slip, word) == slips_between(word, slip) == 1
        assert near_miss(slip, ["zzzzz", word]) == word
        assert near_miss(slip, [word, slip]) is None
    assert near_miss("xyz" + word, [word]) is None
