"""Sets each method up on a curriculum, training and embedding only what it needs, and once."""

import math
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from focal_core.arrays import Array
from focal_core.photos import read_photo
from focal_core.progress import tracked
from focal_eval.feature_cache import cached_features, digest_of
from focal_eval.fscil.base_model import BaseModel
from focal_eval.fscil.curriculum import Curriculum
from focal_eval.fscil.flat_tuning import FlatTuning
from focal_eval.fscil.flatness import Flatness, measure_flatness
from focal_eval.fscil.methods import Variant
from focal_eval.fscil.prototypes import Metric, NearestPrototype
from focal_eval.fscil.recipe import Recipe
from focal_eval.fscil.retraining import Retraining
from focal_eval.fscil.scoring import Learner, Run, run_steps
from focal_eval.fscil.taught import Material, Taught
from focal_eval.fscil.training import Training
from focal_learner.gbcl import Gbcl
from focal_learner.profiles import PROFILES
from focal_perception.embedder import squared

_FOCAL = PROFILES["default"]
_FOCAL_LESSONS = 5
"""For every class alike, since more lessons raise its prior. Each keeps only eight means."""


class Experiment:
    """Networks are kept in `folder`. `focal` is taught `focal_pictures` of each base class."""

    def __init__(
        self,
        curriculum: Curriculum,
        recipe: Recipe,
        folder: Path,
        *,
        side_px: int,
        focal_pictures: int,
        tuning_rate: float,
    ) -> None:
        self._curriculum, self._recipe, self._folder = curriculum, recipe, folder
        self._side_px, self._focal_pictures = side_px, focal_pictures
        self._tuning_rate = tuning_rate
        self._models: dict[str, BaseModel] = {}

    def runs(self, variant: Variant, seeds: int) -> list[Run]:
        """One for each draw of the shots."""
        learners = ((self._learner(variant, seed), seed) for seed in range(seeds))
        return [run_steps(learner, self._curriculum, seed) for learner, seed in learners]

    def flatness(self) -> dict[str, Flatness]:
        """Of each network that a method has used."""
        return {name: measure_flatness(x, self._recipe.bound) for name, x in self._models.items()}

    def _learner(self, variant: Variant, seed: int) -> Learner:
        if variant.is_pretrained:
            return Taught(_FOCAL.method(), self._pretrained, lessons=_FOCAL_LESSONS)
        base = self._model(variant.recipe(self._recipe))
        if variant.kind == "gbcl":
            return Taught(Gbcl(seed=seed), self._material(base), lessons=1)
        metric = Metric("no-norm" not in variant.switches, "no-whitening" not in variant.switches)
        if variant.kind in ("finetune", "joint"):
            return Retraining(base, metric, keeps_pictures=variant.kind == "joint", seed=seed)
        if variant.kind == "ncm" or "no-tuning" in variant.switches:
            return NearestPrototype(base, metric)
        bound = math.inf if "no-clamp" in variant.switches else self._recipe.bound
        return FlatTuning(base, metric, bound=bound, rate=self._tuning_rate)

    def _model(self, recipe: Recipe) -> BaseModel:
        if recipe.name not in self._models:
            pictures, test_pictures = self._pictures
            base = slice(self._curriculum.base_count)
            classes = torch.from_numpy(self._curriculum.train.classes[base])
            training = Training(recipe, pictures[base], classes)
            self._folder.mkdir(parents=True, exist_ok=True)
            training.complete(self._folder / f"{recipe.name}.safetensors")
            model = BaseModel(training.model, self._curriculum, pictures, test_pictures)
            self._models[recipe.name] = model
        return self._models[recipe.name]

    @cached_property
    def _pictures(self) -> list[Tensor]:
        """Both splits, so that a damaged test picture is found before the training."""
        splits = (self._curriculum.train, self._curriculum.test)
        return [_read_pictures(split.files, self._side_px) for split in splits]

    def _material(self, base: BaseModel) -> Material:
        rows, test_rows = base.embeddings.cpu().numpy(), base.test_embeddings.cpu().numpy()
        classes = self._curriculum.train.classes
        return Material(rows.__getitem__, classes, np.arange(base.base_count), test_rows)

    @cached_property
    def _pretrained(self) -> Material:
        train = self._curriculum.train

        def features(positions: Array) -> Array:
            return _pretrained_features([train.files[position] for position in positions])

        base = self._curriculum.base_sample(self._focal_pictures)
        test_features = _pretrained_features(self._curriculum.test.files)
        return Material(features, train.classes, base, test_features)


def _read_pictures(files: Sequence[Path], side_px: int) -> Tensor:
    pictures = [squared(read_photo(file), side_px) for file in tracked(files, "Reading pictures")]
    return torch.from_numpy(np.stack(pictures))


def _pretrained_features(files: Sequence[Path]) -> Array:
    return cached_features(files, [digest_of(file) for file in files], _FOCAL.backbone)
