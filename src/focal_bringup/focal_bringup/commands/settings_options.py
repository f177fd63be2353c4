"""A command's options from a settings dataclass, which also declares the launch arguments."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, get_type_hints

import typer

from focal_core.settings import fields_of, read_settings


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command an option for each field of its keyword `settings`, a settings dataclass.

    A field that the command names as a parameter of its own keeps that declaration.
    """
    kind = get_type_hints(command)["settings"]
    fields = fields_of(kind)
    own = {k: v for k, v in inspect.signature(command).parameters.items() if k != "settings"}

    def run(**given: Any) -> None:
        settings = read_settings(kind, {name: given[name] for name in fields})
        command(**{name: given[name] for name in own}, settings=settings)

    options = [_option(name, field) for name, field in fields.items() if name not in own]
    run.__signature__ = inspect.Signature([*own.values(), *options])  # type: ignore[attr-defined]
    run.__name__, run.__doc__, run.__annotations__ = command.__name__, command.__doc__, {}
    return run


def _option(name: str, field: Any) -> inspect.Parameter:
    choices = "|".join(filter(None, field.metadata["choices"]))
    option = typer.Option(
        help=field.metadata["description"] + ".",
        metavar=choices or field.metadata["metavar"],
        show_default=field.default != "",
    )
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=field.default,
        annotation=Annotated[type(field.default), option],
    )
