"""Focal's errors. The text of each is one line that a user can act on."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class FocalError(Exception):
    """The base of every error that is shown to the user without a traceback."""


class InputError(FocalError):
    """A file, label or option that cannot be used."""


class ChoiceError(InputError):
    """A value that is not one of the valid choices."""

    def __init__(self, what: str, value: object, choices: Iterable[object]) -> None:
        self.value = value
        self.choices = tuple(choices)
        valid = ", ".join(filter(None, map(str, self.choices)))
        super().__init__(
            f"unknown {what} {value!r}; {f'use {valid}' if valid else 'there is none'}"
        )


class ModelError(FocalError):
    """A network whose weights are missing or do not fit."""


class MemoryFileError(FocalError):
    """A memory that cannot be read or written."""


class SilenceError(FocalError):
    """A topic, service or action that did not respond in time."""


class MotionError(FocalError):
    """A robot that cannot move safely, or does not follow its commands."""


class HaltedError(FocalError):
    """A robot that was stopped, and waits for a person to release it."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"halted: {reason}")


class CancelledError(FocalError):
    """Work that its caller took back."""

    def __init__(self) -> None:
        super().__init__("cancelled")


@contextmanager
def trying_to(task: str) -> Iterator[None]:
    """The system's refusal becomes "cannot <task>: <its reason>"."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot {task}: {first_line(error)}") from None


def first_line(error: BaseException) -> str:
    """A library's error, cut down to fit in one of ours."""
    text = getattr(error, "strerror", None) or str(error).strip() or type(error).__name__
    return text.splitlines()[0]
