"""A network before it is loaded, and after."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from focal_core.arrays import Array

if TYPE_CHECKING:
    from torch.nn import Module

Runner: TypeAlias = Callable[[Iterable[Array]], list[tuple[Array, ...]]]
"""The outputs for each input, all without the batch's axis. Any thread may call it."""


@dataclass(frozen=True, eq=False)
class Blueprint:
    name: str
    """With the weights, it stands for all that decides what the network computes."""
    weights: Path
    build: Callable[[], "Module"]
    """The network takes one batch and returns a tuple of batches."""
    example: Array
    """One input."""
    free_axes: tuple[int, ...] = ()
    """Those in which inputs differ from the example. Such inputs come one at a time."""
    calibration: Callable[[], Array] | None = None
    """For a transformer that may run in 8 bits: a batch that shows the ranges of its values."""
