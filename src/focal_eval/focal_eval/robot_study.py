"""The paper's robot experiment (its Table 1), on the views that `focal export` wrote."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from focal_core.errors import ChoiceError, InputError
from focal_core.folders import objects_in
from focal_eval.datasets import held_out
from focal_eval.feature_cache import cached_features, digest_of
from focal_learner.knowledge import Knowledge
from focal_learner.lesson import Lesson
from focal_learner.method import Method, Views
from focal_learner.profiles import Profile
from focal_learner.round import Policy, play_round

_ON_TABLE = 5


@dataclass(frozen=True, eq=False)
class SeenObject:
    """Every time that the robot saw one object: at a glance, and all round."""

    label: str
    name: str
    glances: list[Views]
    sweeps: list[Views]


@dataclass(frozen=True)
class Column:
    """Means over the seeds. Accuracies are in percent, on objects that were never taught."""

    questions: int
    classes: float
    from_sweep: float
    from_head: float


def seen_objects(root: Path, profile: Profile) -> list[SeenObject]:
    objects = objects_in(root, {".png"}, kind="exported view")
    files = [file for one in objects for file in one.files]
    rows = cached_features(files, list(map(digest_of, files)), profile.backbone)
    row_of, seen = dict(zip(files, rows, strict=True)), []
    for one in objects:
        looks = defaultdict(list)
        # A look's glance has the number 0, and comes last in a lesson.
        for file in sorted(one.files, key=lambda file: "_glance_" in file.name):
            looks[file.name.partition("_")[0]].append(file)
        if not all("_glance_" in look[-1].name for look in looks.values()):
            raise InputError(f"{one.path} lacks a look's glance; it must come from focal export")
        views = [np.array([row_of[file] for file in look]) for look in looks.values()]
        glances = [Views(features[-1:], with_glance=True) for features in views]
        sweeps = [Views(features, with_glance=True) for features in views if len(features) > 1]
        seen.append(SeenObject(one.label, one.path.name, glances, sweeps))
    return seen


def robot_study(
    objects: Sequence[SeenObject],
    profile: Profile,
    *,
    sweep: str,
    twins: Sequence[Sequence[str]],
    every: int,
    seeds: int,
) -> list[Column]:
    """A column after every so many questions, and one after the last."""
    names = [one.name for one in objects]
    for unknown in {name for group in twins for name in group} - set(names):
        raise ChoiceError("twin", unknown, names)
    first_twin = {name: group[0] for group in twins for name in group}
    families = [(one.label, first_twin.get(one.name, one.name)) for one in objects]
    distinct = list(dict.fromkeys(families))
    runs = []
    for seed in range(seeds):
        random = np.random.default_rng(seed)
        held = {distinct[index] for index in held_out((label for label, _ in distinct), random)}
        if not held:
            raise InputError("no class has two objects, so none can be held out to test")
        test = [one for one, family in zip(objects, families, strict=True) if family in held]
        pool = [one for one in objects if one not in test]
        runs.append(_run(pool, test, profile, Policy(sweep, always_ask=True), every, random))
    columns = [*zip(*(run[:-1] for run in runs), strict=False), [run[-1] for run in runs]]
    means = [np.nanmean(column, axis=0).round(1).tolist() for column in columns]
    return [Column(round(questions), *rest) for questions, *rest in means]


class _Table:
    """Eyes and teacher: each object shows as it did in one of its looks."""

    def __init__(self, objects: list[SeenObject], random: np.random.Generator) -> None:
        self._objects = objects
        self._glances = [one.glances[random.integers(len(one.glances))] for one in objects]
        self._sweeps = [
            one.sweeps[random.integers(len(one.sweeps))] if one.sweeps else None for one in objects
        ]
        self.taught: list[SeenObject] = []

    def glance(self) -> list[Views]:
        return self._glances

    def sweep(self, index: int) -> Views:
        glance, swept = self._glances[index], self._sweeps[index]
        if swept is None:
            return glance
        return Views(np.vstack([swept.features[:-1], glance.features]), with_glance=True)

    def tell(self, text: str) -> None:
        """Nobody listens."""

    def ask(self, text: str, index: int, views: Views, learn: Callable[[str], Lesson]) -> Lesson:
        self.taught.append(self._objects[index])
        return learn(self._objects[index].label)


def _run(
    pool: list[SeenObject],
    test: list[SeenObject],
    profile: Profile,
    policy: Policy,
    every: int,
    random: np.random.Generator,
) -> list[list[float]]:
    knowledge, columns = Knowledge(profile.method), []
    for questions in itertools.count(1):
        table = _Table([pool[i] for i in random.permutation(len(pool))[:_ON_TABLE]], random)
        play_round(knowledge, table, table, policy, random)
        pool = [one for one in pool if one not in table.taught]
        if questions % every == 0 or not pool:
            method = knowledge.method
            swept = _accuracy(method, [(one.label, one.sweeps) for one in test])
            glanced = _accuracy(method, [(one.label, one.glances) for one in test])
            columns.append([questions, len(method.labels), swept, glanced])
        if not pool:
            break
    return columns


def _accuracy(method: Method, objects: list[tuple[str, list[Views]]]) -> float:
    """By the nearest class. Each object counts once, however often it was seen."""
    right = [
        np.mean([method.recognise(views).best == label for views in looks])
        for label, looks in objects
        if looks
    ]
    return 100 * float(np.mean(right)) if right else float("nan")
