import numpy as np
import pytest
import torch

from focal_core.folders import ObjectFiles
from focal_eval.datasets import Dataset
from focal_eval.fscil.base_model import BaseModel
from focal_eval.fscil.curriculum import Curriculum, Plan
from focal_eval.fscil.recipe import Recipe
from focal_eval.fscil.training import Training


@pytest.fixture(scope="session")
def curriculum():
    """Four base classes, then two steps of two. Its files are never opened."""
    split = [ObjectFiles(label, None, (None,) * 12) for label in "abcdefgh"]
    return Curriculum(Dataset(split, split), Plan(base=4, ways=2, shots=7, steps=2))


@pytest.fixture(scope="session")
def pictures(curriculum):
    """For training and for testing: each class is a colour, under noise."""
    random = np.random.default_rng(0)
    colours = 70 + 115 * np.array(list(np.ndindex(2, 2, 2)))[[0, 3, 5, 6, 1, 2, 4, 7]]
    clean = colours[curriculum.train.classes][:, None, None]
    noisy = clean + random.integers(-60, 61, (2, len(clean), 16, 16, 3))
    return torch.from_numpy(noisy.astype(np.uint8))


@pytest.fixture(scope="session")
def base_set(curriculum, pictures):
    count = curriculum.base_count
    return pictures[0, :count], torch.from_numpy(curriculum.train.classes[:count])


@pytest.fixture(scope="session")
def base(curriculum, pictures, base_set):
    training = Training(Recipe(epochs=25), *base_set)
    for _ in range(25):
        training.run_epoch()
    return BaseModel(training.model, curriculum, *pictures)
