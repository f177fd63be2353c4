"""The optimiser of base training: Muon on the convolutions, Nesterov's SGD on the rest."""

import torch
from torch import Tensor, nn

CONVOLUTION_RATE = 0.02
RATE = 0.2
MOMENTUM = 0.9
DECAY = 5e-4


class Descent:
    """Filters are held at unit length on average.

    Batch norm hides their scale, so a network could otherwise escape the noise by growing them.
    """

    def __init__(self, model: nn.Module) -> None:
        self._weights: dict[str, Tensor] = dict(model.named_parameters())
        self.momenta = {name: torch.zeros_like(one) for name, one in self._weights.items()}

    @torch.no_grad()
    def step(self, loss: Tensor, pace: float) -> None:
        """`pace` is the share of the full learning rates."""
        gradients = torch.autograd.grad(loss, list(self._weights.values()))
        for (name, weight), gradient in zip(self._weights.items(), gradients, strict=True):
            if weight.ndim == 4:
                direction = _orthogonalised(self._ahead(name, gradient).flatten(1))
                weight -= pace * CONVOLUTION_RATE * direction.view(weight.shape)
                weight *= len(weight) ** 0.5 / weight.norm()
            else:
                weight -= pace * RATE * self._ahead(name, gradient + DECAY * weight)

    def _ahead(self, name: str, gradient: Tensor) -> Tensor:
        return gradient + MOMENTUM * self.momenta[name].mul_(MOMENTUM).add_(gradient)


def _orthogonalised(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps bring every singular value near 1.

    The Muons of torch and timm take them in bfloat16, which most processors only emulate.
    """
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix
