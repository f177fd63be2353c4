"""The quickest way to run a network on this computer. Without a GPU it may need no torch."""

import ctypes
from importlib.util import find_spec
from pathlib import Path

from focal_perception.inference.blueprint import Blueprint, Runner


def runner_for(blueprint: Blueprint, *, tuned: bool) -> Runner:
    """Unless `tuned`, it is eager float32 torch on the processor: the paper profile's baseline."""
    if tuned and not _has_cuda():
        from focal_perception.inference.compiled import CompiledRunner

        return CompiledRunner(blueprint)
    from focal_perception.inference.eager import EagerRunner

    return EagerRunner(blueprint, "cuda" if tuned else "cpu")


def _has_cuda() -> bool:
    """Importing torch takes seconds, so it is asked only if it and the driver could say yes."""
    spec = find_spec("torch")
    if not (spec and spec.origin and any(Path(spec.origin).parent.glob("lib/*torch_cuda*"))):
        return False
    try:
        ctypes.CDLL("libcuda.so.1")
    except OSError:
        return False
    import torch

    return torch.cuda.is_available()
