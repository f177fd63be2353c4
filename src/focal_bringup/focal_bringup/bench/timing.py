"""How a figure of the benchmark is taken."""

import time
from collections.abc import Callable, Iterable, Iterator
from statistics import median
from typing import TypeAlias

Row: TypeAlias = tuple[str, float]
"""A feature's name, and its milliseconds."""

_MOST_SAMPLES = 10
_ENOUGH_S = 3.0


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def typical(samples_ms: Iterable[float]) -> float:
    """The median of ten samples, or of those that three seconds allow. The first only warms up,
    unless it is the only one.
    """
    taken, start = [], time.perf_counter()
    for sample in samples_ms:
        taken.append(sample)
        if len(taken) == _MOST_SAMPLES or time.perf_counter() - start > _ENOUGH_S:
            break
    return median(taken[1:] or taken)


def repeated(work: Callable[[], object]) -> float:
    def samples() -> Iterator[float]:
        while True:
            yield timed(work)

    return typical(samples())
