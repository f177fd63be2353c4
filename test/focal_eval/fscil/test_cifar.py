import os
import pickle

import numpy as np
import pytest

from focal_core.errors import InputError
from focal_core.photos import read_photo
from focal_eval.datasets import read_dataset
from focal_eval.fscil.cifar import as_class_folders

PIXELS = np.random.default_rng(0).integers(0, 256, (3, 3072), np.uint8)
BATCH = {"data": PIXELS, "fine_labels": [1, 0, 1]}
# What Python 2 wrote, as in the real files: the pixels are a `str`.
PYTHON_2 = (
    b"\x80\x02}(U\x04datacnumpy.core.multiarray\n_reconstruct\ncnumpy\nndarray\nK\x00\x85U\x01b"
    b"\x87R(K\x01K\x03M\x00\x0c\x86cnumpy\ndtype\nU\x02u1K\x00K\x01\x87R(K\x03U\x01|NNNJ\xff\xff"
    b"\xff\xffJ\xff\xff\xff\xffK\x00tb\x89T\x00\x24\x00\x00%btbU\x0bfine_labels](K\x01K\x00K\x01eu."
) % PIXELS.tobytes()


def write_cifar(root, batch):
    folder = root / "cifar-100-python"
    folder.mkdir()
    (folder / "meta").write_bytes(pickle.dumps({"fine_label_names": ["apple", "../bee"]}))
    for split in ("train", "test"):
        (folder / split).write_bytes(batch)
    return root


@pytest.mark.parametrize(
    "batch", [PYTHON_2, pickle.dumps(BATCH, 2), pickle.dumps(BATCH, 4)], ids=len
)
def test_the_pickles_become_class_folders_of_the_same_pixels(tmp_path, batch):
    np.testing.assert_equal(pickle.loads(batch, encoding="latin1"), BATCH)
    folder = as_class_folders(write_cifar(tmp_path, batch), tmp_path / "out")
    assert as_class_folders(tmp_path / "cifar-100-python", tmp_path / "out") == folder
    train = read_dataset(folder).train
    assert [one.label for one in train] == ["___bee", "___bee", "apple"]
    planes = [read_photo(one.path).transpose(2, 0, 1).ravel() for one in train]
    np.testing.assert_equal(planes, PIXELS[[0, 2, 1]])


def test_code_in_a_pickle_is_not_run(tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    with pytest.raises(InputError, match=r"it would run \w+\.mkdir"):
        as_class_folders(write_cifar(tmp_path, pickle.dumps(MakesFolder())), tmp_path / "out")
    assert not (tmp_path / "ran").exists()


def test_a_cut_off_download_is_refused(tmp_path):
    with pytest.raises(InputError, match="as CIFAR-100: pickle data was truncated"):
        as_class_folders(write_cifar(tmp_path, PYTHON_2[:5000]), tmp_path / "out")
