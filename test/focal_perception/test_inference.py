"""The compiled path against eager torch, and its cache."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
import torch
from support.pictures import drawing

from focal_core.folders import cache_folder
from focal_core.poses import unit
from focal_learner.knowledge import Knowledge
from focal_learner.method import Views
from focal_learner.profiles import PROFILES
from focal_perception.backbones import DINOV2, RESNET18
from focal_perception.embedder import Embedder
from focal_perception.inference.blueprint import Blueprint
from focal_perception.inference.compiled import CompiledRunner

KINDS = ("target", "chessboard", "tree")


def pictures(seed):
    return [np.asarray(drawing(kind, seed)) for kind in KINDS]


@pytest.mark.parametrize("backbone", [DINOV2, RESNET18], ids=lambda one: one.model)
def test_both_paths_give_the_same_features_however_many_are_asked_for(backbone):
    tuned, shown = Embedder(backbone), pictures(0) + pictures(1)
    features = tuned.embed(shown)
    eager = Embedder(backbone, tuned=False).embed(shown)
    assert (unit(features) * unit(eager)).sum(axis=1).min() > 0.985
    assert np.array_equal(tuned.embed(shown[4:5])[0], features[4])


def test_a_memory_made_on_one_path_works_on_the_other():
    embedders = [Embedder(DINOV2, tuned=tuned) for tuned in (True, False)]
    for teacher, seer in (embedders, embedders[::-1]):
        knowledge = Knowledge(PROFILES["default"].method)
        rows = teacher.embed(pictures(0))
        knowledge.teach(
            (kind, Views(row[None])) for kind, row in zip(KINDS[:2], rows, strict=False)
        )
        named = [knowledge.method.recognise(Views(row[None])) for row in seer.embed(pictures(1))]
        assert [one.label for one in named] == ["target", "chessboard", None]


class Scaled(torch.nn.Module):
    def __init__(self, factor):
        super().__init__()
        self.factor = factor

    def forward(self, values):
        return (values * self.factor,)


def test_the_cache_is_used_until_it_is_damaged_or_the_weights_change(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    weights, builds = tmp_path / "factor", []

    def build():
        builds.append(weights)
        return Scaled(float(weights.read_text()))

    def result():
        one = np.ones(4, np.float32)
        ((values,),) = CompiledRunner(Blueprint("scaled", weights, build, one))([one])
        return values[0], len(builds)

    weights.write_text("2")
    assert result() == result() == (2, 1)
    (blob,) = (cache_folder() / "compiled").iterdir()
    blob.write_bytes(blob.read_bytes()[:-1] + b"?")
    assert result() == result() == (2, 2)
    weights.write_text("16")
    assert result() == (16, 3) and len(list(blob.parent.iterdir())) == 1
    shutil.rmtree(blob.parent)
    blob.parent.touch()
    assert result() == (16, 4) and "cannot keep" in caplog.text


def test_an_input_that_fails_leaves_the_embedder_usable():
    def failing():
        yield from pictures(0)
        raise OSError

    embedder = Embedder(DINOV2)
    with pytest.raises(OSError):
        embedder.embed(failing())
    assert len(embedder.embed(pictures(1))) == 3


def test_once_compiled_it_loads_neither_torch_nor_telemetry():
    Embedder(DINOV2)
    script = (
        "import sys, focal; focal.Learner().embedder\n"
        "print(*(name for name, module in sys.modules.items() if module))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "openvino" in loaded.split() and not {"torch", "openvino_telemetry"} & {*loaded.split()}
