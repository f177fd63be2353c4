"""One round: look at a table, choose an object, ask for its name, learn it."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from focal_core.labels import NOT_AN_OBJECT
from focal_learner import wording
from focal_learner.knowledge import Knowledge
from focal_learner.lesson import Lesson
from focal_learner.method import Method, Recognition, Views


class Eyes(Protocol):
    def glance(self) -> Sequence[Views]:
        """A quick look at each object on the table."""

    def sweep(self, index: int) -> Views:
        """All the views to be had of one of them, its glance included."""


class Teacher(Protocol):
    def tell(self, text: str) -> None: ...

    def ask(
        self, text: str, index: int, views: Views, learn: Callable[[str], Lesson]
    ) -> Lesson | None:
        """Get a name for an object and make it a lesson with `learn`; None if it is skipped."""


@dataclass(frozen=True)
class Policy:
    sweep: str
    """Which objects are swept: "all" before choosing, only the "chosen", or "none"."""
    questions: int = 1
    """At most this many about one table: the paper's k."""
    always_ask: bool = False
    wanted: int | None = None
    """The object that a person picked. It is asked about, and no other."""

    @classmethod
    def of_robot(cls, sweep: str, ask: str, wanted: int | None = None) -> "Policy":
        everything = ask == "all"
        return cls(sweep, sys.maxsize if everything else 1, everything, wanted)


@dataclass(frozen=True)
class Outcome:
    """The objects' recognitions at a glance, before any lesson, and the lessons made."""

    recognitions: tuple[Recognition, ...]
    lessons: tuple[Lesson, ...] = ()


def play_round(
    knowledge: Knowledge,
    eyes: Eyes,
    teacher: Teacher,
    policy: Policy,
    random: np.random.Generator,
    asked: set[int] | None = None,
) -> Outcome:
    """`asked` holds the tracks that have had their question, and gains this round's."""
    asked = set() if asked is None else asked
    knowledge.catch_up()
    glances = eyes.glance()
    recognitions = tuple(map(knowledge.method.recognise, glances))
    teacher.tell(wording.what_i_see(recognitions))
    fresh = {i: one for i, one in enumerate(glances) if not (one.track and one.track in asked)}
    if not policy.always_ask:
        for index, one in enumerate(recognitions):
            if one.label == NOT_AN_OBJECT and knowledge.method.doubt(glances[index]) < 1:
                fresh.pop(index, None)
    if policy.wanted is None:
        chosen = _choose(knowledge.method, eyes, fresh, policy, random)
    else:
        views = glances[policy.wanted] if policy.sweep == "none" else eyes.sweep(policy.wanted)
        chosen = [(policy.wanted, views)]
    if glances and not chosen:
        teacher.tell(wording.NO_QUESTION)
    lessons = []
    for index, views in chosen:
        lessons.append(_ask(knowledge, teacher, index, views))
        asked.add(views.track)
    return Outcome(recognitions, tuple(filter(None, lessons)))


def _choose(
    method: Method,
    eyes: Eyes,
    glances: dict[int, Views],
    policy: Policy,
    random: np.random.Generator,
) -> list[tuple[int, Views]]:
    """The objects to ask about, with their views. Ties are broken at random.

    A chosen object is swept and judged again, and may then need no question. The next one is
    asked about whatever its sweep shows: a table costs at most one fruitless sweep.
    """
    seen = {index: eyes.sweep(index) for index in glances} if policy.sweep == "all" else glances
    order = random.permutation(list(seen)).tolist()
    order.sort(key=lambda index: -method.interest(seen[index]))
    bar = random.random()

    def in_doubt(views: Views) -> bool:
        return policy.always_ask or method.doubt(views) > bar

    chosen: list[tuple[int, Views]] = []
    fruitless = False
    for index in filter(lambda index: in_doubt(seen[index]), order):
        views = eyes.sweep(index) if policy.sweep == "chosen" else seen[index]
        if fruitless or policy.sweep != "chosen" or in_doubt(views):
            chosen.append((index, views))
        else:
            fruitless = True
        if len(chosen) == policy.questions:
            break
    return chosen


def _ask(knowledge: Knowledge, teacher: Teacher, index: int, views: Views) -> Lesson | None:
    method = knowledge.method
    first = method.recognise(views)

    def learn(name: str) -> Lesson:
        # A correction while the question is open replaces the method, and maybe the guess.
        guess = first if knowledge.method is method else knowledge.method.recognise(views)
        return knowledge.teach([(name, views)], guess=guess.label or "")[0]

    lesson = teacher.ask(wording.question(wording.offer(first)), index, views, learn)
    if lesson is not None:
        teacher.tell(wording.thanks(lesson.label, lesson.guess))
        knowledge.method.fit()
        if rival := knowledge.contradiction(lesson):
            teacher.tell(wording.objection(lesson.label, rival))
    return lesson
