"""The benchmark's rows for calls in Python."""

import dataclasses
import itertools
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import torch

from focal_bringup.bench.timing import Row, repeated, timed, typical
from focal_bringup.bench.workload import Workload, picture
from focal_core.kinematics import Kinematics
from focal_eval.bags.replay import replay
from focal_learner.knowledge import Knowledge
from focal_learner.learner import Learner
from focal_learner.method import Views
from focal_learner.sight import LiveGlances, glances_of
from focal_perception.backbones import DINOV2, RESNET18
from focal_perception.embedder import Embedder
from focal_perception.finder_choice import finder_for
from focal_perception.finders import DepthFinder, JoinedFinder
from focal_perception.localizer import Localizer
from focal_perception.retinanet import large_retinanet
from focal_perception.settings import LocalizerSettings

_EMBEDDED = 16


def rows(work: Workload) -> Iterator[Row]:
    path = work.memory()
    learner = Learner(path, profile=work.profile.name)
    yield "open", repeated(lambda: Learner(path, profile=work.profile.name).recognize(picture(0)))
    knowledge = learner.current_knowledge()
    knowledge.method.fit()
    learner.prepare()
    yield from _embedding(work)
    yield from _live(work, knowledge)
    yield from _rounds(work, learner)

    def update(name: str, views: Views) -> None:
        knowledge.teach([(name, views)])
        knowledge.method.recognise(Views(views.features[:1]))

    photos = work.photos
    yield "update", typical(timed(partial(update, *one)) for one in work.lessons(1))
    yield "undo", repeated(partial(_undo, learner))
    yield "recognize", repeated(lambda: learner.recognize(photos[0]))
    yield "teach", repeated(lambda: learner.teach("mug", *photos))


def _undo(learner: Learner) -> None:
    learner.memory.undo()
    learner.current_knowledge().method.fit()


def _embedding(work: Workload) -> Iterator[Row]:
    """Each network on both profiles' paths, for one view."""
    pictures = [picture(number) for number in range(_EMBEDDED)]
    for name, backbone in (("embed", DINOV2), ("embed_resnet18", RESNET18)):
        if work.scale == 1:
            embedder = Embedder(backbone, tuned=work.profile.tuned)
            yield name, repeated(partial(embedder.embed, pictures)) / len(pictures)


def _live(work: Workload, knowledge: Knowledge) -> Iterator[Row]:
    table, live = next(work.tables()), LiveGlances(work.embedder)
    localizer, depths = Localizer(DepthFinder(), Kinematics()), itertools.cycle(table.depths)

    def frame(*, all_new: bool) -> None:
        scene = localizer.locate(table.colours[:1], [next(depths)], table.body, passing=True)
        for glance in glances_of(work.embedder, scene) if all_new else live.of(scene):
            knowledge.method.recognise(glance)

    yield "live", repeated(partial(frame, all_new=False))
    yield "live_all_new", repeated(partial(frame, all_new=True))


def _rounds(work: Workload, learner: Learner) -> Iterator[Row]:
    """Random weights find nothing, so depth supplies the objects of both profiles."""
    knowledge = learner.current_knowledge()
    settings = LocalizerSettings("retinanet", str(_random_retinanet(work.folder)))
    finder = finder_for(dataclasses.replace(settings, **work.profile.localizer_settings))
    if not work.profile.join_depth:
        finder = JoinedFinder(DepthFinder(), finder)
    localizer = Localizer(finder, Kinematics())
    if work.scale == 1:
        seen = next(work.tables())
        yield "locate", repeated(partial(localizer.locate, seen.colours, seen.depths, seen.body))

    def samples() -> Iterator[float]:
        for table in work.tables():
            played = replay(iter([table]), localizer, work.embedder, knowledge, sweep="", ask="")
            yield timed(partial(next, played))
            # Blocks look alike, and the robot would soon have no question about them.
            _undo(learner)

    yield "round", typical(samples())


def _random_retinanet(folder: Path) -> Path:
    torch.manual_seed(0)
    state = large_retinanet().state_dict()
    for name, weights in state.items():
        if name.endswith("bn3.weight"):
            weights *= 0.1  # or else the activations grow until every anchor is an object
    torch.save(state, path := folder / "retinanet.pt")
    return path
