import shutil

import numpy as np
import pytest
from support.pictures import write_dataset

from focal_core.errors import InputError
from focal_eval.datasets import held_out, read_dataset
from focal_eval.features import Contents


@pytest.fixture
def root(tmp_path):
    write_dataset(tmp_path / "train", objects=3)
    write_dataset(tmp_path / "test", objects=1, first=3)
    return tmp_path


def test_a_split_is_read_and_can_be_capped(root):
    dataset = read_dataset(root)
    assert (len(dataset.train), len(dataset.test)) == (9, 3)
    assert len(read_dataset(root, per_class=2).train) == 6
    assert not read_dataset(root / "train").test
    assert [len(one.files) for one in read_dataset(root / "train" / "tree").train] == [1] * 6


def test_a_quarter_of_each_class_is_held_out_but_never_its_only_object():
    labels = ["a"] * 8 + ["b"] * 2 + ["c"]
    splits = [held_out(labels, np.random.default_rng(seed)) for seed in range(5)]
    assert all([labels[index] for index in split] == ["a", "a", "b"] for split in splits)
    assert len(set(map(tuple, splits))) > 1


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda root: (root / "train/cup").mkdir(), "cup holds no picture"),
        (lambda root: shutil.rmtree(root / "train/tree"), "'tree' .* no training object"),
        (lambda root: (root / "test/tree/tree3").rename(root / "test/tree/tree0"), "both splits"),
        (
            lambda root: shutil.copytree(root / "train/tree/tree0", root / "test/tree/x"),
            "both splits",
        ),
        (lambda root: shutil.rmtree(root / "test"), "no test/"),
    ],
)
def test_a_faulty_data_set_is_refused_with_the_cause(root, spoil, cause):
    spoil(root)
    with pytest.raises(InputError, match=cause):
        Contents(read_dataset(root))


def test_a_loose_image_is_in_both_splits_only_under_the_same_class(root):
    for folder in ("train/tree", "test/target"):
        shutil.copy(root / "train/tree/tree0/0.png", root / folder)
    assert Contents(read_dataset(root)).fingerprint
    shutil.copy(root / "train/tree/0.png", root / "test/tree")
    with pytest.raises(InputError, match="both splits"):
        Contents(read_dataset(root))


def test_core50_keeps_its_test_sessions_apart_and_its_categories_in_fives(unpack):
    root = unpack("core50_sample")
    dataset = read_dataset(root)
    assert {one.path.parent.name for one in dataset.test} <= {"s3", "s7", "s10"}
    assert not {one.path.parent.name for one in dataset.train} & {"s3", "s7", "s10"}
    assert sum(len(one.files) for one in dataset.train + dataset.test) == 90


def test_core50s_categories(tmp_path):
    for name in ("s1/o1", "s1/o5", "s1/o6", "s1/o50", "s10/o1"):
        (tmp_path / "core50_128x128" / name).mkdir(parents=True)
        (tmp_path / "core50_128x128" / name / "C_01_01_000.png").touch()
    dataset = read_dataset(tmp_path)
    labels = {one.path.name: one.label for one in dataset.train}
    assert [labels[x] for x in ("o5", "o6", "o50")] == [
        "plug adapter",
        "mobile phone",
        "remote control",
    ]
    assert [one.label for one in dataset.test] == ["plug adapter"]
    assert all(one.label == one.path.name for one in read_dataset(tmp_path, level="object").train)
