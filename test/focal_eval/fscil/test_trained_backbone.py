import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
from safetensors.numpy import save_file

from focal_core.errors import MemoryFileError, ModelError
from focal_eval.fscil.recipe import Recipe
from focal_eval.fscil.training import Training
from focal_learner.knowledge import Knowledge
from focal_learner.method import Views
from focal_learner.profiles import PROFILES
from focal_perception.backbones import DINOV2, trained_backbone
from focal_perception.embedder import Embedder


def knowledge(backbone, path):
    profile = replace(PROFILES["default"], backbone=backbone)
    return Knowledge(profile.method, profile.memory(path))


def test_a_trained_network_serves_the_learner_and_owns_its_memory(base_set, pictures, tmp_path):
    for name, epochs in (("mine", 8), ("other", 1)):
        Training(Recipe(epochs=epochs), *base_set).complete(tmp_path / name)
    backbone, memory = trained_backbone(tmp_path / "mine"), tmp_path / "memory.db"
    # Two classes that it was not trained on, at a camera's size.
    taught, shown = pictures[:, 48:72].numpy().repeat(5, axis=2).repeat(7, axis=3)
    features = Embedder(backbone).embed(taught)
    np.testing.assert_allclose(np.linalg.norm(features, axis=1), 1, rtol=1e-5)
    lessons = [("blue", Views(features[:12])), ("green", Views(features[12:]))]
    knowledge(backbone, memory).teach(lessons)

    moved = trained_backbone(shutil.move(tmp_path / "mine", tmp_path / "réseau 1"))
    method = knowledge(moved, memory).method
    named = [method.recognise(Views(row[None])).best for row in Embedder(moved).embed(shown)]
    assert named == ["blue"] * 12 + ["green"] * 12
    for other in (trained_backbone(tmp_path / "other"), DINOV2):
        with pytest.raises(MemoryFileError, match=f"with {backbone.network}.* not {other.network}"):
            knowledge(other, memory)


def test_other_files_are_refused(tmp_path):
    torch.save({"weight": torch.zeros(3)}, tmp_path / "pickle")
    arrays = {"network.trunk.0.weight": np.zeros((8, 3, 3, 3), np.float32)}
    save_file(arrays, tmp_path / "foreign")
    save_file(arrays, tmp_path / "narrow", {"architecture": "resnet20", "side_px": "32"})
    causes = {
        "missing": "cannot read the network",
        "pickle": "cannot read the network",
        "foreign": "not a network that focal fscil trained",
        "narrow": r"has the shape \(8, 3, 3, 3\), where \(16, 3, 3, 3\)",
    }
    for name, cause in causes.items():
        with pytest.raises(ModelError, match=cause):
            Embedder(trained_backbone(tmp_path / name))
