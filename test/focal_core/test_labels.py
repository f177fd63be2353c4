import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from focal_core.errors import InputError
from focal_core.labels import clean_label


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        (" MUG ", "mug"),
        ("\ufeffMug\r\n", "mug"),
        ("coffee\u00a0  mug", "coffee mug"),
        ("Cafe\u0301", "caf\u00e9"),
        ("马克杯", "马克杯"),
        ("'; DROP TABLE lessons; --", "'; drop table lessons; --"),
    ],
)
def test_spellings_of_one_name_give_one_label(typed, label):
    assert clean_label(typed) == label


@pytest.mark.parametrize("typed", ["", "  ", "mug\x1b[A", "caf\udce9", "x" * 201])
def test_what_is_no_name_is_refused(typed):
    with pytest.raises(InputError):
        clean_label(typed)


@given(st.text(max_size=10))
def test_cleaning_twice_changes_nothing(text):
    with contextlib.suppress(InputError):
        assert clean_label(clean_label(text)) == clean_label(text)
