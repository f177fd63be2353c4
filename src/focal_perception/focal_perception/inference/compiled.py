"""A network compiled by OpenVINO, in bfloat16 and 8-bit integers where the processor has them."""

import io
import threading
import warnings
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from focal_core.arrays import Array
from focal_perception.inference.blueprint import Blueprint
from focal_perception.inference.model_cache import CachedModel
from focal_perception.inference.silent_openvino import openvino


class CompiledRunner:
    """Inputs run singly, side by side, so no output depends on what else was asked for."""

    def __init__(self, blueprint: Blueprint) -> None:
        core = openvino.Core()
        settings = {
            "PERFORMANCE_HINT": "LATENCY" if blueprint.free_axes else "THROUGHPUT",
            # Each of our processes would pin its threads to the same cores.
            "ENABLE_CPU_PINNING": False,
        }
        machine = [
            core.get_property("CPU", name)
            for name in ("FULL_DEVICE_NAME", "OPTIMIZATION_CAPABILITIES")
        ]
        cached = CachedModel(blueprint, f"{machine} {_has_vnni()} {openvino.get_version()}")
        blob = cached.read()
        if blob is None:
            written = io.BytesIO()
            core.compile_model(_converted(blueprint), "CPU", settings).export_model(written)
            cached.write(blob := written.getvalue())
        self._model = core.import_model(blob, "CPU", settings)
        count = self._model.get_property("OPTIMAL_NUMBER_OF_INFER_REQUESTS")
        # A request that waits its turn keeps a core busy while Python makes the next input.
        self._requests = [self._model.create_infer_request() for _ in range(2 * count)]
        self._lock = threading.Lock()

    def __call__(self, inputs: Iterable[Array]) -> list[tuple[Array, ...]]:
        results: list[tuple[Array, ...]] = []
        running: deque[Any] = deque()
        with self._lock:
            try:
                for number, one in enumerate(inputs):
                    if len(running) == len(self._requests):
                        results.append(_outputs(running.popleft()))
                    request = self._requests[number % len(self._requests)]
                    request.start_async(one[None])
                    running.append(request)
            finally:
                results += map(_outputs, running)
        return results


def _outputs(request: Any) -> tuple[Array, ...]:
    request.wait()
    return tuple(np.array(tensor.data[0]) for tensor in request.output_tensors)


def _has_vnni() -> bool:
    """Without these instructions, 8-bit products are slow and their sums overflow."""
    facts = Path("/proc/cpuinfo")
    return facts.exists() and "_vnni" in facts.read_text()


def _converted(blueprint: Blueprint) -> Any:
    import torch

    from focal_perception.inference.eight_bits import quantize

    example = blueprint.example
    shape = [-1 if axis in blueprint.free_axes else n for axis, n in enumerate(example.shape)]
    network = blueprint.build().eval()
    if blueprint.calibration and _has_vnni():
        quantize(network, torch.from_numpy(blueprint.calibration()))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Tracing warns of every check of a size.
        return openvino.convert_model(
            network, example_input=torch.tensor(example[None]), input=[1, *shape]
        )
