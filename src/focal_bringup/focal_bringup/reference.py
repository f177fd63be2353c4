"""docs/reference.md, from the settings that the nodes declare and the interfaces that they make."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from focal_bringup.graph import ReplayOptions, RobotOptions, SimOptions
from focal_bringup.launch_options import LaunchOptions
from focal_bringup.node_settings import node_modules, settings_of
from focal_core.settings import fields_of

_LAUNCH_FILES = {"pepper": RobotOptions, "gazebo": SimOptions, "replay": ReplayOptions}
_INTRODUCTION = """# Reference

`./run focal reference > docs/reference.md` writes this page from the code, and a test keeps it
current. Names without a leading slash follow the `namespace` argument.
[Building on Focal](ros.md) explains their use; `src/focal_interfaces` describes each field.

The localizer and `arm_sweep` also read `image_raw` or `image_raw/compressed` beside each
`camera_info`, while they need frames. Parameters are read once, at start-up."""


@dataclass(frozen=True, order=True)
class Interface:
    name: str
    kind: str
    type: str
    offered_by: tuple[str, ...]
    used_by: tuple[str, ...]


def reference_page(interfaces: Sequence[Interface]) -> str:
    parts = [_INTRODUCTION]
    for title, kinds in [
        ("Actions and services", ("action", "service")),
        ("Topics", ("topic", "latched")),
    ]:
        rows = [
            [f"`{x.name}`", x.kind, f"`{x.type}`", ", ".join(x.offered_by), ", ".join(x.used_by)]
            for x in sorted(interfaces)
            if x.kind in kinds
        ]
        parts += [f"## {title}", _table(["Name", "Kind", "Type", "From", "Used by"], rows)]
    parts += ["## Launch arguments", "### Every launch file", _settings(LaunchOptions)]
    for name, kind in _LAUNCH_FILES.items():
        parts += [f"### `{name}.launch.py`", _settings(kind)]
    parts.append("## Parameters")
    for node in sorted(node_modules()):
        parts += [f"### `{node}`", _settings(settings_of(node))]
    return "\n\n".join(parts)


def _settings(kind: Any) -> str:
    rows = []
    for name, field in fields_of(kind).items():
        choices, limits = field.metadata["choices"], field.metadata["limits"]
        allowed = " to ".join(map(str, limits)) if limits else ", ".join(filter(None, choices))
        default = "" if field.default == "" else f"`{field.default}`"
        allowed = allowed or type(field.default).__name__
        rows.append([f"`{name}`", default, allowed, field.metadata["description"]])
    return _table(["Name", "Default", "Values", "Meaning"], rows)


def _table(headings: list[str], rows: Iterable[list[str]]) -> str:
    def line(cells: list[str]) -> str:
        # Markdown would take <class> for a tag, and | for the end of a cell.
        return f"| {' | '.join(x.replace('<', '&lt;').replace('|', '&#124;') for x in cells)} |"

    return "\n".join([line(headings), "|---" * len(headings) + "|", *map(line, rows)])
