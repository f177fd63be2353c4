from dataclasses import replace

import numpy as np
import pytest
import torch

from focal_core.errors import ModelError
from focal_eval.fscil.augmentation import augmented
from focal_eval.fscil.recipe import Recipe
from focal_eval.fscil.training import Training
from focal_perception.network_file import NetworkFile
from focal_perception.small_resnet import as_pixels

RECIPE = Recipe(epochs=3)


@pytest.fixture(scope="module")
def unbroken(base_set, tmp_path_factory):
    path = tmp_path_factory.mktemp("networks") / "f2m.safetensors"
    Training(RECIPE, *base_set).complete(path)
    return NetworkFile.read(path)


def test_a_resumed_run_equals_an_unbroken_one(base_set, unbroken, tmp_path):
    path = tmp_path / "f2m.safetensors"
    killed = Training(RECIPE, *base_set)
    killed.run_epoch()
    killed.save(path)
    assert NetworkFile.read(path).digest != unbroken.digest
    path.with_suffix(".part").write_bytes(b"half of the next checkpoint")

    resumed = Training(RECIPE, *base_set)
    epochs, run_epoch = [], resumed.run_epoch
    resumed.run_epoch = lambda: epochs.append(run_epoch())
    resumed.complete(path)
    assert len(epochs) == 2
    np.testing.assert_equal(NetworkFile.read(path).arrays, unbroken.arrays)


def test_another_seed_gives_another_network(base_set, unbroken, tmp_path):
    Training(replace(RECIPE, seed=1), *base_set).complete(tmp_path / "other")
    assert NetworkFile.read(tmp_path / "other").digest != unbroken.digest


def test_a_checkpoint_of_another_training_is_refused_and_kept(base_set, unbroken):
    pictures, classes = base_set
    others = {
        "epochs 3, not 4": (replace(RECIPE, epochs=4), pictures, classes),
        "resnet20, not resnet18": (replace(RECIPE, architecture="resnet18"), pictures, classes),
        "side_px 16, not 8": (RECIPE, pictures[:, :8, :8].contiguous(), classes),
        "with pictures": (RECIPE, pictures[:24], classes[:24]),
    }
    for cause, setting in others.items():
        with pytest.raises(ModelError, match=cause):
            Training(*setting).complete(unbroken.path)
    assert NetworkFile.read(unbroken.path).digest == unbroken.digest


def test_a_checkpoint_of_another_shape_names_the_array(base_set, unbroken, tmp_path):
    arrays = unbroken.arrays | {"head.weight": np.zeros((9, 64), np.float32)}
    replace(unbroken, path=tmp_path / "other", arrays=arrays).write()
    with pytest.raises(ModelError, match=r"head.weight has the shape \(9, 64\), where \(4, 64\)"):
        Training(RECIPE, *base_set).complete(tmp_path / "other")


def test_augmentation_gives_every_shift_and_mirror_and_nothing_else(pictures):
    picture = pictures[0, 0]
    padded = torch.from_numpy(np.pad(picture, ((1, 1), (1, 1), (0, 0)), "edge"))
    shifted = torch.stack([padded[y : y + 16, x : x + 16] for y, x in np.ndindex(3, 3)])
    expected = as_pixels(torch.cat([shifted, shifted.flip(2)]))
    found = augmented(picture.expand(200, -1, -1, -1), 1.0, torch.Generator().manual_seed(0))
    assert torch.equal(found.unique(dim=0), expected.unique(dim=0))
