"""A network in eager float32 torch."""

import itertools
from collections.abc import Iterable

import numpy as np
import torch

from focal_core.arrays import Array
from focal_perception.inference.blueprint import Blueprint

_BATCH = 8


class EagerRunner:
    def __init__(self, blueprint: Blueprint, device: str) -> None:
        self._network = blueprint.build().eval().to(device)
        self._device = device
        self._batch = 1 if blueprint.free_axes else _BATCH

    @torch.inference_mode()
    def __call__(self, inputs: Iterable[Array]) -> list[tuple[Array, ...]]:
        results: list[tuple[Array, ...]] = []
        waiting = iter(inputs)
        while batch := list(itertools.islice(waiting, self._batch)):
            outputs = self._network(torch.from_numpy(np.stack(batch)).to(self._device))
            results += zip(*(output.cpu().numpy() for output in outputs), strict=True)
        return results
