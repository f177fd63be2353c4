"""F2M's base loss, whose minima stay low under noise on the last convolutions."""

import torch
from torch import Tensor, nn
from torch.func import functional_call
from torch.nn.functional import cross_entropy, one_hot

from focal_eval.fscil.recipe import Recipe
from focal_perception.small_resnet import SmallResNet

DRAWS = 2
"""M."""
FIXING_WEIGHT = 1.0
"""λ."""


class Classifier(nn.Module):
    """The embedding φ, and the linear layer ψ that only base training uses."""

    def __init__(self, architecture: str, class_count: int) -> None:
        super().__init__()
        self.network = SmallResNet(architecture)
        self.head = nn.Linear(self.network.width, class_count)


def noisy_weights(tail: nn.Module) -> dict[str, nn.Parameter]:
    """The last four convolutions: all that gets noise, and all that F2M later tunes."""
    return {name: weight for name, weight in tail.named_parameters() if ".conv" in name}


def with_noise(tail: nn.Module, maps: Tensor, bound: float, random: torch.Generator) -> Tensor:
    """The embeddings at φ + ε. φ itself is never written, so no rounding is left behind."""
    shaken = {}
    for name, weight in noisy_weights(tail).items():
        noise = torch.empty(weight.shape).uniform_(-bound, bound, generator=random)
        shaken[name] = weight + noise.to(weight.device)
    return functional_call(tail, shaken, (maps,))


def class_means(embeddings: Tensor, classes: Tensor) -> Tensor:
    """The prototype of each class that is present, in their order."""
    members = one_hot(classes.unique(return_inverse=True)[1]).T.to(embeddings.dtype)
    return members @ embeddings / members.sum(dim=1, keepdim=True)


def prototype_drift(noisy: Tensor, clean: Tensor, classes: Tensor) -> Tensor:
    """The mean over classes of ‖p(φ + ε) - p(φ)‖²."""
    return class_means(noisy - clean, classes).square().sum(dim=1).mean()


def base_loss(
    model: Classifier, pixels: Tensor, classes: Tensor, recipe: Recipe, random: torch.Generator
) -> Tensor:
    """Noise is all in the tail, so every draw shares one pass through the trunk, there and back."""
    tail, maps = model.network.tail, model.network.trunk(pixels)
    if not recipe.noise:
        return cross_entropy(model.head(tail(maps)), classes)
    draws = [with_noise(tail, maps, recipe.bound, random) for _ in range(DRAWS)]
    losses = [cross_entropy(model.head(noisy), classes) for noisy in draws]
    if recipe.fixing:
        clean = tail(maps)
        losses += [FIXING_WEIGHT * prototype_drift(noisy, clean, classes) for noisy in draws]
    return torch.stack(losses).sum() / DRAWS
