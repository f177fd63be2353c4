"""A recording in the place of robot and teacher, so that a replay plays the robot's own round."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from focal_core.boxes import FOUND_IOU, match
from focal_core.round_summary import RoundSummary
from focal_core.scene import Scene
from focal_eval.bags.recorded_round import RecordedRound, nearest
from focal_learner.knowledge import Knowledge
from focal_learner.lesson import Lesson
from focal_learner.method import Views
from focal_learner.round import Policy, play_round
from focal_learner.sight import SweepSight, glances_of
from focal_perception.embedder import Embedder
from focal_perception.localizer import Localizer


@dataclass(frozen=True)
class Replayed(RoundSummary):
    """The fields are described in docs/bags.md."""

    recorded_seconds: float
    questions: list[str]
    named: int
    right: int


class _Table:
    """The eyes and the teacher of one round."""

    def __init__(self, recorded: RecordedRound, scene: Scene, embedder: Embedder) -> None:
        self._recorded = recorded
        self._scene = scene
        self._embedder = embedder
        self._glances = glances_of(embedder, scene)
        self.hand_views: list[int] = []
        self.questions: list[str] = []

    def glance(self) -> list[Views]:
        return self._glances

    def sweep(self, index: int) -> Views:
        capture = self._recorded.capture_of(self._scene.objects[index].box, index)
        self.hand_views.append(sum(view.camera == "hand" for view in capture.views))
        return SweepSight(self._embedder).views_of(capture, self._glances[index])

    def tell(self, text: str) -> None:
        """Nobody listens."""

    def ask(
        self, text: str, index: int, views: Views, learn: Callable[[str], Lesson]
    ) -> Lesson | None:
        self.questions.append(text)
        name = self._recorded.name_of(self._scene.objects[index].box)
        return learn(name) if name else None


def replay(
    rounds: Iterator[RecordedRound],
    localizer: Localizer,
    embedder: Embedder,
    knowledge: Knowledge,
    *,
    sweep: str,
    ask: str,
) -> Iterator[Replayed]:
    """An empty `sweep` or `ask` stands for the recorded one."""
    asked: set[int] = set()
    for recorded in rounds:
        start, played = time.monotonic(), recorded.played
        scene = localizer.locate(recorded.colours, recorded.depths, recorded.body)
        boxes = [found.box for found in scene.objects]
        wanted = None if played.wanted_box is None else nearest(played.wanted_box, boxes)
        policy = Policy.of_robot(sweep or played.sweep, ask or played.ask, wanted)
        table, random = _Table(recorded, scene, embedder), np.random.default_rng(played.seed)
        outcome = play_round(knowledge, table, table, policy, random, asked)
        found = len(match(boxes, recorded.true_boxes, min_iou=FOUND_IOU))
        names = list(map(recorded.name_of, boxes))
        yield Replayed(
            on_table=len(recorded.true_boxes or boxes),
            found=found if recorded.true_boxes else len(boxes),
            sweeps=sum(count > 0 for count in table.hand_views),
            views=sum(table.hand_views),
            label=outcome.lessons[0].label if outcome.lessons else None,
            seconds=round(time.monotonic() - start, 2),
            recorded_seconds=round(recorded.seconds, 2),
            false_objects=len(boxes) - found if recorded.true_boxes else 0,
            questions=table.questions,
            named=sum(map(bool, names)),
            right=sum(
                name == one.best for name, one in zip(names, outcome.recognitions, strict=True)
            ),
        )
