"""Questions about a method that the paper's protocol does not ask."""

import itertools
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from focal_core.errors import ChoiceError, InputError
from focal_core.labels import clean_label
from focal_eval.classroom import Classroom
from focal_eval.datasets import by_class
from focal_eval.features import Features
from focal_eval.methods import MethodSpec
from focal_learner.knowledge import Knowledge
from focal_learner.method import Recognition, Views
from focal_learner.round import Policy

_BINS = 10
_LISTED_CHOICES = 1000
_MOST_APPEARANCES = 100
_TABLE = 5
_VIEWS_A_LESSON = 57
_TIMED_UPDATES = 5


@dataclass(frozen=True)
class OpenSet:
    """In percent. The calibration error is the mean gap between confidence and being right."""

    known_named: float
    others_unknown: float
    calibration_error: float


def open_set(
    features: Features,
    spec: MethodSpec,
    *,
    classes: int | None,
    objects: int,
    seeds: int,
    whole_objects: bool = False,
) -> OpenSet:
    """Teach some classes, by default half, and show the test views of all."""
    features = spec.scaled(features)
    known, unknown, right, confidence = [], [], [], []
    for seed in range(seeds):
        random = np.random.default_rng([seed, 2])
        train, test = features.split(seed)
        groups = by_class(features.labels[number] for number in train)
        tested = {features.labels[number] for number in test}
        able = [name for name, group in groups.items() if len(group) >= objects and name in tested]
        count = classes or len(tested) // 2
        if not 0 < count < len(tested) or count > len(able):
            raise InputError(
                f"cannot teach {count} classes of {objects} objects and leave one out: "
                f"{len(able)} of the {len(tested)} tested classes have that many"
            )
        taught = _choice_of(able, count, seed)
        knowledge = Knowledge(partial(spec.make, seed))
        knowledge.teach(
            (name, features.views(train[position]))
            for name in taught
            for position in random.choice(groups[name], objects, replace=False)
        )
        for truth, found in _recognitions(knowledge, features, test, whole_objects):
            if truth in taught:
                known.append(found.label == truth)
            else:
                unknown.append(found.label is None)
            right.append(found.best == truth)
            confidence.append(found.confidence)
    bins = np.minimum(np.multiply(confidence, _BINS).astype(int), _BINS - 1)
    gap = np.abs(np.bincount(bins, np.subtract(confidence, right))).sum() / len(bins)
    return OpenSet(*(round(100 * float(x), 1) for x in (np.mean(known), np.mean(unknown), gap)))


def appearances_until_asked(
    features: Features, spec: MethodSpec, *, late: str, seeds: int
) -> list[int | None]:
    """After all other classes are taught, how many tables show this one before it is asked about.

    Each table holds one of its objects among four others that were never taught. None means
    that it was not asked about in a hundred.
    """
    features, late = spec.scaled(features), clean_label(late)
    if late not in features.labels:
        raise ChoiceError("class", late, sorted(set(features.labels)))
    counts = []
    for seed in range(seeds):
        random = np.random.default_rng([seed, 3])
        train, test = features.split(seed)
        classroom = Classroom(features, spec.make(seed), seed=seed)
        others = [number for number in train if features.labels[number] != late]
        classroom.knowledge.teach((features.labels[n], features.views(n)) for n in others)
        latecomers = [number for number in train + test if features.labels[number] == late]
        company = [number for number in test if features.labels[number] != late]
        count = None
        for appearance in range(1, _MOST_APPEARANCES + 1):
            table = [int(random.choice(latecomers)), *random.permutation(company)[: _TABLE - 1]]
            asked = classroom.play(table, Policy("all"))
            if table[0] in asked:
                count = appearance
                break
            company = [number for number in company if number not in asked]
        counts.append(count)
    return counts


@dataclass(frozen=True)
class UpdateCost:
    """The median of the last five updates: from a lesson's features to a name for one view."""

    update_ms: float
    memory_bytes: int


def update_cost(features: Features, spec: MethodSpec, *, lessons: int, classes: int) -> UpdateCost:
    """Lessons of 57 views, as in the paper, each drawn from one class of the data set.

    If the set has fewer classes than are wanted, its classes serve under several names.
    """
    features = spec.scaled(features)
    random = np.random.default_rng(0)
    pools = [features.stacked(group)[0] for group in by_class(features.labels).values()]
    knowledge = Knowledge(partial(spec.make, 0))

    def example(number: int) -> tuple[str, Views]:
        pool = pools[number % classes % len(pools)]
        rows = random.choice(len(pool), _VIEWS_A_LESSON, replace=len(pool) < _VIEWS_A_LESSON)
        return f"class {number % classes}", Views(pool[rows])

    untimed = max(0, lessons - _TIMED_UPDATES)
    knowledge.teach(map(example, range(untimed)))
    knowledge.method.fit()
    times_ms = []
    for name, views in map(example, range(untimed, lessons)):
        start = time.perf_counter()
        knowledge.teach([(name, views)])
        knowledge.method.recognise(Views(views.features[:1]))
        times_ms.append(1000 * (time.perf_counter() - start))
    return UpdateCost(round(float(np.median(times_ms)), 1), knowledge.method.size_bytes)


def _choice_of(names: list[str], count: int, seed: int) -> list[str]:
    """Where the choices are few, successive seeds go through all of them before any repeats."""
    if math.comb(len(names), count) > _LISTED_CHOICES:
        return np.random.default_rng([seed, 4]).choice(names, count, replace=False).tolist()
    choices = np.random.default_rng(4).permutation(list(itertools.combinations(names, count)))
    return choices[seed % len(choices)].tolist()


def _recognitions(
    knowledge: Knowledge, features: Features, numbers: list[int], whole_objects: bool
) -> Iterator[tuple[str, Recognition]]:
    for number in numbers:
        rows = features.views(number).features
        for part in [rows] if whole_objects else rows[:, None]:
            yield features.labels[number], knowledge.method.recognise(Views(part))
