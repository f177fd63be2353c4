"""Times base training against a plain loop: `python -m focal_eval.fscil.speed`.

Both take F2M's loss on full-size pictures, so the saving of the smaller sizes is not counted.
"""

import itertools
import resource
import time
from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.utils.data import DataLoader, Dataset
from torchvision.transforms import v2

from focal_eval.fscil import descent
from focal_eval.fscil.flat_loss import DRAWS, FIXING_WEIGHT, Classifier, prototype_drift, with_noise
from focal_eval.fscil.recipe import Recipe
from focal_eval.fscil.training import BATCH, Training

_PICTURES, _CLASSES, _SIDE_PX = 30_000, 60, 32
_STEPS = 8


def plain_loss(
    model: Classifier, pixels: Tensor, classes: Tensor, recipe: Recipe, random: torch.Generator
) -> Tensor:
    """`base_loss` as the paper writes it: the whole network runs once for each term."""
    network, loss = model.network, torch.zeros(())
    clean = network(pixels)
    for _ in range(DRAWS):
        noisy = with_noise(network.tail, network.trunk(pixels), recipe.bound, random)
        drift = prototype_drift(noisy, clean, classes)
        loss = loss + cross_entropy(model.head(noisy), classes) + FIXING_WEIGHT * drift
    return loss / DRAWS


class _Augmented(Dataset[tuple[Tensor, Tensor]]):
    def __init__(self, pictures: Tensor, classes: Tensor) -> None:
        self._pictures, self._classes = pictures.permute(0, 3, 1, 2).contiguous(), classes
        moves = [v2.RandomCrop(_SIDE_PX, padding=2, padding_mode="edge"), v2.RandomHorizontalFlip()]
        self._transform = v2.Compose([*moves, v2.ToDtype(torch.float32, scale=True)])

    def __len__(self) -> int:
        return len(self._classes)

    def __getitem__(self, position: int) -> tuple[Tensor, Tensor]:
        return self._transform(self._pictures[position]), self._classes[position]


def _plain_step(pictures: Tensor, classes: Tensor, random: torch.Generator) -> Callable[[], None]:
    recipe = Recipe()
    model = Classifier(recipe.architecture, _CLASSES)
    sgd = torch.optim.SGD(model.parameters(), 0.01, descent.MOMENTUM, weight_decay=descent.DECAY)
    batches = iter(DataLoader(_Augmented(pictures, classes), BATCH, shuffle=True))

    def step() -> None:
        pixels, targets = next(batches)
        sgd.zero_grad()
        plain_loss(model, pixels, targets, recipe, random).backward()
        sgd.step()

    return step


def main() -> None:
    random = torch.Generator().manual_seed(0)
    pictures = torch.randint(256, (_PICTURES, _SIDE_PX, _SIDE_PX, 3), dtype=torch.uint8)
    classes = torch.randint(_CLASSES, (_PICTURES,))
    training = Training(Recipe(), pictures, classes)
    loops = {
        "plain": _plain_step(pictures, classes, random),
        "focal": lambda: training.step(torch.randint(_PICTURES, (BATCH,)), 0.9, random),
    }
    wall_s, cpu_s = dict.fromkeys(loops, 0.0), dict.fromkeys(loops, 0.0)
    # In turns, so that both meet the same load. The first turn warms up.
    for turn, (name, step) in itertools.product(range(_STEPS + 1), loops.items()):
        wall, cpu = time.perf_counter(), time.process_time()
        step()
        if turn:
            wall_s[name] += time.perf_counter() - wall
            cpu_s[name] += time.process_time() - cpu
    for clock, spent in (("a second", wall_s), ("a CPU second", cpu_s)):
        plain, ours = (_STEPS * BATCH / seconds for seconds in spent.values())
        print(f"Pictures {clock}: {ours:.0f} against {plain:.0f}, {ours / plain:.2f} times")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9:.1f} GB")


if __name__ == "__main__":
    main()
