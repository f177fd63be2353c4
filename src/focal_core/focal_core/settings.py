"""Settings, declared once as a dataclass and served as ROS parameters or launch arguments."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from focal_core.errors import ChoiceError, InputError

Settings = TypeVar("Settings")
_TRUTH = {"true": True, "false": False}


def setting(
    default: Any,
    description: str,
    *,
    choices: Sequence[str] = (),
    limits: tuple[float, float] | None = None,
    metavar: str | None = None,
) -> Any:
    """A dataclass field whose type is that of its default. `metavar` is for the command's help."""
    metadata = {"description": description, "choices": tuple(choices), "limits": limits}
    return dataclasses.field(default=default, metadata=metadata | {"metavar": metavar})


def fields_of(kind: Any) -> dict[str, dataclasses.Field[Any]]:
    return {field.name: field for field in dataclasses.fields(kind)}


def read_settings(kind: type[Settings], values: Mapping[str, Any]) -> Settings:
    """Check and convert values as people type them, such as 1 or "1" for 1.0."""
    fields = fields_of(kind)
    for name in values:
        if name not in fields:
            raise ChoiceError("setting", name, fields)
    return kind(**{name: _checked(fields[name], value) for name, value in values.items()})


def _checked(field: dataclasses.Field[Any], given: Any) -> Any:
    kind: Any = type(field.default)
    try:
        value = _TRUTH[str(given).lower()] if kind is bool else kind(str(given))
    except (KeyError, ValueError):
        raise InputError(f"{field.name} takes a value of type {kind.__name__}: {given!r}") from None
    choices, limits = field.metadata["choices"], field.metadata["limits"]
    if choices and value not in choices:
        raise ChoiceError(field.name, value, choices)
    if limits and not limits[0] <= value <= limits[1]:
        raise InputError(f"{field.name} must be from {limits[0]} to {limits[1]}, not {value}")
    return value
