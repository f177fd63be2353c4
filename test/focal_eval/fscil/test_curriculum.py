import numpy as np
import pytest

from focal_core.errors import InputError
from focal_core.folders import ObjectFiles
from focal_eval.datasets import Dataset
from focal_eval.fscil.curriculum import Curriculum, Plan

OPEN = {"base": None, "ways": None, "shots": 5, "steps": None}


def files(**counts):
    return [
        ObjectFiles(label, None, (f"{label}{number}",))
        for label, count in counts.items()
        for number in range(count)
    ]


def test_the_plan_is_the_published_one_scaled_to_the_data_set():
    assert Plan.fitted(100, **OPEN) == Plan(60, 5, 5, 8)
    assert Plan.fitted(8, **OPEN).class_counts == [5, 8]
    assert Plan.fitted(200, base=100, ways=10, shots=1, steps=None) == Plan(100, 10, 1, 10)
    with pytest.raises(InputError, match="need 105 classes, and the data set has 100"):
        Plan.fitted(100, **OPEN | {"steps": 9})


def test_each_seed_draws_its_own_shots_from_the_classes_of_each_step(curriculum):
    first, second = curriculum.shots(0)
    assert curriculum.train.classes[first].tolist() == [4] * 7 + [5] * 7
    assert curriculum.train.classes[second].tolist() == [6] * 7 + [7] * 7
    assert len(set(first)) == 14
    assert np.array_equal(first, curriculum.shots(0)[0])
    assert not np.array_equal(first, curriculum.shots(1)[0])


def test_a_sample_of_the_base_classes_spans_each_of_them(curriculum):
    assert curriculum.base_sample(3).tolist() == list(range(0, 48, 4))
    assert curriculum.base_sample(50).tolist() == list(range(48))


def test_without_a_test_split_a_quarter_is_held_out():
    curriculum = Curriculum(Dataset(files(c=8, a=8, b=8), []), Plan(2, 1, 5, 1))
    assert [file[0] for file in curriculum.test.files] == list("aabbcc")
    assert len(set(curriculum.train.files) - set(curriculum.test.files)) == 18


def test_a_class_short_of_pictures_is_named():
    plan = Plan(2, 1, 5, 1)
    with pytest.raises(InputError, match="'c' has fewer training pictures than shots: 4, not 5"):
        Curriculum(Dataset(files(a=9, b=9, c=4), files(a=1, b=1, c=1)), plan)
    with pytest.raises(InputError, match="'b' has no picture to test on"):
        Curriculum(Dataset(files(a=9, b=9, c=9), files(a=1, c=1)), plan)
