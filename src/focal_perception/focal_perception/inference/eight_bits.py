"""A transformer's linear layers in 8-bit integers, which OpenVINO finds by torch's fake quantisers.

Ranges come from made-up pictures, so nothing is downloaded or shipped for them.
"""

from functools import partial

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

_HEADROOM = 1.2
_LEAST_GELU = -0.17
_AFTER_GELU = "mlp.fc2"
_TOP = 255


@torch.no_grad()
def quantize(network: nn.Module, batch: Tensor) -> None:
    layers = {name: one for name, one in network.named_modules() if isinstance(one, nn.Linear)}
    extremes: dict[str, Tensor] = {}

    def note(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        extremes[name] = torch.stack(inputs[0].flatten(0, -2).aminmax(dim=0))

    for name, layer in layers.items():
        layer.register_forward_pre_hook(partial(note, name))
    network(batch)
    for name, layer in layers.items():
        kind = _RangedByToken if name.endswith(_AFTER_GELU) else _RangedOnce
        network.set_submodule(name, kind(layer, extremes[name]))


class _Smoothed(nn.Module):
    """A few channels of the input dwarf the rest, so each is scaled, and its weights against it."""

    migration: float
    """How much of a channel's range moves from the input to the weights: SmoothQuant's alpha."""

    def __init__(self, layer: nn.Linear, extremes: Tensor) -> None:
        super().__init__()
        reach = extremes.abs().amax(dim=0)
        reach = reach.clamp(reach.median() / 2)
        weights_reach = layer.weight.abs().amax(dim=0).clamp(1e-4)
        self.gain = weights_reach ** (1 - self.migration) / reach**self.migration
        self.weights, self.bias = layer.weight / self.gain, layer.bias.detach()
        self.steps = self.weights.abs().amax(dim=1) / 127
        self.zeros = torch.zeros(len(self.weights), dtype=torch.int32)

    def product(self, values: Tensor, step: float, zero: int) -> Tensor:
        return linear(
            torch.fake_quantize_per_tensor_affine(values, step, zero, 0, _TOP),
            torch.fake_quantize_per_channel_affine(
                self.weights, self.steps, self.zeros, 0, -128, 127
            ),
        )


class _RangedOnce(_Smoothed):
    migration = 0.7

    def __init__(self, layer: nn.Linear, extremes: Tensor) -> None:
        super().__init__(layer, extremes)
        low, high = map(float, (_HEADROOM * extremes * self.gain).aminmax())
        self.step = (high - low) / _TOP
        self.zero = round(-low / self.step)

    def forward(self, values: Tensor) -> Tensor:
        return self.product(values * self.gain, self.step, self.zero) + self.bias


class _RangedByToken(_Smoothed):
    """After GELU some tokens are a hundred times the size of others, and no one range suits."""

    migration = 0.3

    def __init__(self, layer: nn.Linear, extremes: Tensor) -> None:
        super().__init__(layer, extremes)
        self.bias = self.bias + _LEAST_GELU * layer.weight.sum(dim=1)

    def forward(self, values: Tensor) -> Tensor:
        raised = (values - _LEAST_GELU) * self.gain
        most = raised.amax(dim=-1, keepdim=True)
        return self.product(raised / most, 1 / _TOP, 0) * most + self.bias
