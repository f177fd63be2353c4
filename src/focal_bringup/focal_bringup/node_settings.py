"""Which nodes Focal has, and the settings of each, found through their entry points."""

import re
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from typing import Any

from focal_core.settings import fields_of

_NODE_MODULE = re.compile(r"(focal_\w+|pepper_capture)\.ros\.")


@cache
def node_modules() -> dict[str, str]:
    """By the node's name, which is also its executable's."""
    scripts = entry_points(group="console_scripts")
    return {one.name: one.module for one in scripts if _NODE_MODULE.match(one.module)}


def settings_of(node: str) -> Any:
    """The `…Settings` dataclass in the node's module; any other there is a base of it."""
    names = vars(import_module(node_modules()[node]))
    kinds = [kind for name, kind in names.items() if name.endswith("Settings")]
    return max(kinds, key=lambda kind: len(fields_of(kind)))
