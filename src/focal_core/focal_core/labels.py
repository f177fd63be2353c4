"""The names that people give to objects."""

import re
import unicodedata

from focal_core.errors import InputError
from focal_core.limits import MAX_LABEL_LENGTH

NOT_AN_OBJECT = "not an object"
"""The class of shadows, stains and table edges, which the robot learns to pass over."""
_NO_OBJECT = re.compile(r"((that|this|it)( is|['\u2019]?s) )?(not an|no) object[.!]?")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad"))


def clean_label(text: str) -> str:
    """The one spelling of a name that differs only in case, spacing or Unicode form."""
    if len(text) > MAX_LABEL_LENGTH:
        raise InputError(f"a name has at most {MAX_LABEL_LENGTH} characters, not {len(text)}")
    plain = unicodedata.normalize("NFKC", text.translate(_INVISIBLE))
    label = " ".join(unicodedata.normalize("NFKC", plain.lower()).split())
    if not label:
        raise InputError("a name cannot be empty")
    if any(unicodedata.category(letter) in ("Cc", "Cs") or letter == "\ufffd" for letter in label):
        raise InputError(f"the name {text!a} holds a control character or broken text")
    return NOT_AN_OBJECT if _NO_OBJECT.fullmatch(label) else label
