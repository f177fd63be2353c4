import csv
import json

import pytest
from support.commands import focal, refusal
from support.pictures import write_dataset

SMALL = ("--epochs", 2, "--side", 16, "--shots", 2, "--seeds", 2)


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    root = write_dataset(tmp_path_factory.mktemp("mes données"), objects=2)
    (root / "tree/tree0/0.png").rename(root / "tree/tree0/0 é.PNG")
    (root / "tree/.DS_Store").touch()
    return root


def test_every_method_runs_and_pretrained_features_stand_apart(dataset, tmp_path):
    methods = ["f2m", "f2m:no-fixing:no-clamp", "ncm", "finetune", "joint", "gbcl", "focal"]
    done = focal("fscil", dataset, "--methods", ",".join(methods), "--out", tmp_path, *SMALL)
    assert done.returncode == 0, done.stderr
    results = json.loads((tmp_path / "results.json").read_text())
    assert list(results) == methods
    assert all(list(map(len, one["accuracy"])) == [2, 2] for one in results.values())
    assert results["focal"]["new_accuracy"] == [[None, 100], [None, 100]]
    with (tmp_path / "steps.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["method"] == "ncm"]
    assert [row["classes"] for row in rows] == ["2", "3", "2", "3"]
    assert float(rows[3]["accuracy"]) == results["ncm"]["accuracy"][1][1]
    assert (tmp_path / "accuracy.png").read_bytes().startswith(b"\x89PNG")
    assert {one.stem for one in (tmp_path / "networks").iterdir()} == {"f2m", "no-fixing", "plain"}
    scratch, pretrained = done.stdout.split("Pretrained features")
    assert "gbcl" in scratch and "focal" not in scratch and "focal" in pretrained


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--shots", 3), "'tree' has fewer training pictures than shots: 2, not 3"),
        (("--base", 60), "the data set has 3"),
        (("--methods", "topic"), "unknown method 'topic'; use f2m, ncm"),
        (("--methods", "f2m:no-bound"), "unknown switch of f2m 'no-bound'; use no-noise"),
    ],
)
def test_mistakes_are_refused_before_anything_is_written(dataset, tmp_path, options, cause):
    assert cause in refusal("fscil", dataset, "--out", tmp_path / "out", *options)
    assert not (tmp_path / "out").exists()
