"""A data set as features, which is all that an experiment sees of it."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from focal_core.arrays import Array
from focal_core.errors import InputError
from focal_eval.datasets import Dataset, held_out
from focal_eval.feature_cache import cached_features, digest_of
from focal_learner.method import Views
from focal_perception.backbones import Backbone


@dataclass(frozen=True, eq=False)
class Features:
    """Objects are numbered, those to train on first. Object i has rows starts[i]:starts[i + 1]."""

    rows: Array
    starts: Array
    labels: list[str]
    train_count: int

    def views(self, number: int) -> Views:
        return Views(self.rows[self.starts[number] : self.starts[number + 1]])

    def split(self, seed: int) -> tuple[list[int], list[int]]:
        """The objects to train on and to test. The seed matters only if the set has no split."""
        numbers = range(len(self.labels))
        test = list(numbers[self.train_count :]) or held_out(
            self.labels, np.random.default_rng(seed)
        )
        return sorted(set(numbers) - set(test)), test

    def stacked(self, numbers: list[int]) -> tuple[Array, Array]:
        """Every view of these objects, and the label of each."""
        rows = np.vstack([self.views(number).features for number in numbers])
        return rows, np.repeat(np.array(self.labels)[numbers], np.diff(self.starts)[numbers])


class Contents:
    """The content of a data set's files, read once for every backbone."""

    def __init__(self, dataset: Dataset) -> None:
        self._objects = objects = dataset.train + dataset.test
        self._train_count = len(dataset.train)
        self._digests = [tuple(map(digest_of, one.files)) for one in objects]
        self._refuse_copies()

    @property
    def fingerprint(self) -> str:
        """Changes with any picture, label or split."""
        labels = [one.label for one in self._objects]
        text = repr((self._train_count, labels, self._digests))
        return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()

    def features(self, backbone: Backbone) -> Features:
        files = [file for one in self._objects for file in one.files]
        rows = cached_features(files, [d for one in self._digests for d in one], backbone)
        starts = np.cumsum([0, *map(len, self._digests)])
        return Features(rows, starts, [one.label for one in self._objects], self._train_count)

    def _refuse_copies(self) -> None:
        """CIFAR-100 itself has a few images in both splits, under another name or class."""
        trained = defaultdict(list)
        for number in range(self._train_count):
            for digest in self._digests[number]:
                trained[digest].append(self._objects[number])
        for number in range(self._train_count, len(self._objects)):
            one = self._objects[number]
            for twin in (twin for digest in self._digests[number] for twin in trained[digest]):
                if one.path.is_dir() or (one.label, one.path.name) == (twin.label, twin.path.name):
                    raise InputError(
                        f"one object is in both splits: {twin.path} and {one.path} share a picture"
                    )
