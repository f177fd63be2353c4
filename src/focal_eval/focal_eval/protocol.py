"""The FoCAL protocol: show m objects, label k, test on everything, and again."""

from dataclasses import dataclass

import numpy as np

from focal_core.arrays import Array
from focal_core.errors import InputError
from focal_eval.classroom import Classroom
from focal_eval.features import Features
from focal_eval.methods import MethodSpec
from focal_learner.method import Method
from focal_learner.round import Policy


@dataclass(frozen=True)
class Protocol:
    increments: int
    shown: int = 5
    labelled: int = 1
    slips: float = 0.0
    always_ask: bool = True

    def check(self, train_count: int) -> None:
        if self.labelled > self.shown:
            raise InputError(f"cannot label {self.labelled} objects of the {self.shown} shown")
        if self.increments * self.labelled > train_count:
            raise InputError(
                f"{self.increments} increments label {self.increments * self.labelled} objects, "
                f"but there are only {train_count} to train on"
            )


@dataclass(frozen=True)
class Run:
    """One method with one seed. docs/evaluation.md describes the fields."""

    accuracy: list[float]
    all_classes_at: int | None
    update_ms: list[float]
    memory_bytes: int
    questions: int


def run_protocol(features: Features, spec: MethodSpec, protocol: Protocol, seed: int) -> Run:
    features = spec.scaled(features)
    pool, test = features.split(seed)
    test_rows, test_labels = features.stacked(test)
    method = spec.make(seed)
    classroom = Classroom(features, method, seed=seed, slips=protocol.slips)
    policy = Policy("all", protocol.labelled, protocol.always_ask)
    random = np.random.default_rng([seed, 0])
    unmet = {features.labels[number] for number in pool}
    accuracy, update_ms, all_classes_at = [], [], None
    for increment in range(1, protocol.increments + 1):
        table = random.choice(pool, min(protocol.shown, len(pool)), replace=False).tolist()
        for number in classroom.play(table, policy):
            pool.remove(number)
            unmet.discard(features.labels[number])
        if not unmet and all_classes_at is None:
            all_classes_at = increment
        accuracy.append(round(accuracy_percent(method, test_rows, test_labels), 3))
        update_ms.append(round(classroom.update_ms, 3))
    questions = classroom.knowledge.lesson_count
    return Run(accuracy, all_classes_at, update_ms, method.size_bytes, questions)


def accuracy_percent(method: Method, rows: Array, labels: Array) -> float:
    """Of single views, by the nearest class."""
    nearest = np.array(method.labels)[method.probabilities(rows).argmax(axis=1)]
    return float(100 * np.mean(nearest == labels))
