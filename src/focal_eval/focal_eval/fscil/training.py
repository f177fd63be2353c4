"""Base training. An epoch's randomness follows from its number, so a checkpoint needs none."""

import hashlib
import math
import time
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from focal_core.errors import ModelError
from focal_core.progress import tracked
from focal_eval.fscil.augmentation import augmented
from focal_eval.fscil.descent import Descent
from focal_eval.fscil.flat_loss import Classifier, base_loss
from focal_eval.fscil.recipe import Recipe
from focal_perception.network_file import NetworkFile
from focal_perception.small_resnet import restore

BATCH = 128
_WARM_UP = 0.03
_SCALES = ((0.2, 0.5), (0.65, 0.75), (1.0, 1.0))
"""Until each share of the steps, pictures are shrunk to this scale."""


class Training:
    """`pictures` are square and 8-bit; `classes` count from 0."""

    def __init__(self, recipe: Recipe, pictures: Tensor, classes: Tensor) -> None:
        self._recipe, self._pictures, self._classes = recipe, pictures, classes
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(recipe.seed)
            self.model = Classifier(recipe.architecture, int(classes.max()) + 1)
        self.model.to(self._device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self._descent = Descent(self.model)
        digest = hashlib.blake2b(pictures.numpy().data, digest_size=8)
        digest.update(classes.numpy().data)
        self._setting = {name: str(value) for name, value in asdict(recipe).items()}
        self._setting |= {"side_px": str(pictures.shape[1]), "pictures": digest.hexdigest()}
        self.epochs_done = 0
        self.cpu_s = 0.0

    def complete(self, path: Path) -> None:
        """Go on from the checkpoint, if there is one, and renew it after each epoch."""
        if path.exists():
            self._resume(NetworkFile.read(path))
        while self.epochs_done < self._recipe.epochs:
            self.run_epoch()
            self.save(path)

    def run_epoch(self) -> None:
        start, epochs = time.process_time(), self._recipe.epochs
        seed = np.random.default_rng([self._recipe.seed, self.epochs_done]).integers(2**63)
        random = torch.Generator().manual_seed(int(seed))
        order = torch.randperm(len(self._classes), generator=random)
        batches = order.tensor_split(math.ceil(len(order) / BATCH))
        title = f"Training {self._recipe.name}, epoch {self.epochs_done + 1} of {epochs}"
        for number, batch in enumerate(tracked(batches, title)):
            self.step(batch, (self.epochs_done + (number + 0.5) / len(batches)) / epochs, random)
        self.epochs_done += 1
        self.cpu_s += time.process_time() - start

    def step(self, batch: Tensor, progress: float, random: torch.Generator) -> None:
        """One update from the pictures at these positions. `progress` runs from 0 to 1."""
        scale = next(scale for until, scale in _SCALES if progress <= until)
        pixels = augmented(self._pictures[batch], scale, random).to(self._device)
        classes = self._classes[batch].to(self._device)
        has_bfloat16 = self._device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
        with torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat16):
            loss = base_loss(self.model, pixels, classes, self._recipe, random)
        self._descent.step(loss, min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP)))

    def save(self, path: Path) -> None:
        arrays = {name: one.cpu().contiguous().numpy() for name, one in self._state().items()}
        notes = self._setting | {"epochs_done": str(self.epochs_done), "cpu_s": str(self.cpu_s)}
        NetworkFile(path, self._recipe.architecture, self._pictures.shape[1], arrays, notes).write()

    def _resume(self, file: NetworkFile) -> None:
        stored = file.notes | {"architecture": file.architecture, "side_px": str(file.side_px)}
        for name, wanted in self._setting.items():
            if stored.get(name) != wanted:
                raise ModelError(
                    f"the checkpoint {file.path} was trained with {name} {stored.get(name)}, "
                    f"not {wanted}; delete it or use another --out"
                )
        restore(file, self._state())
        self.epochs_done, self.cpu_s = int(stored["epochs_done"]), float(stored["cpu_s"])

    def _state(self) -> dict[str, Tensor]:
        momenta = {f"momentum.{name}": one for name, one in self._descent.momenta.items()}
        return self.model.state_dict() | momenta
