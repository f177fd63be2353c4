"""The definitions of the messages in a bag, with no ROS at hand."""

from functools import cache
from pathlib import Path
from typing import Any

from rosbags.typesys import Stores, get_types_from_msg, get_typestore

_OURS = Path(__file__).with_name("msg")


@cache
def known_types() -> Any:
    """A type store of ROS's own messages and today's focal_interfaces."""
    store = get_typestore(Stores.ROS2_JAZZY)
    for file in _OURS.glob("*.msg"):
        store.register(get_types_from_msg(file.read_text(), f"focal_interfaces/msg/{file.stem}"))
    return store


def types_of(name: str, definition: str) -> Any:
    """A type store for one message as its bag defines it, which may be as an older Focal did."""
    store = get_typestore(Stores.EMPTY)
    store.register(get_types_from_msg(definition, name))
    return store
