"""The learner node: owns the memory, plays rounds, and serves people and other nodes meanwhile."""

import logging
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from std_srvs.srv import SetBool

from focal_core.errors import FocalError, InputError
from focal_core.image_messages import picture_from
from focal_core.ros.calls import raise_if_cancelled
from focal_core.ros.node import FocalNode, run_node
from focal_core.settings import setting
from focal_interfaces.action import Round
from focal_interfaces.msg import RoundStart
from focal_interfaces.srv import Correct, Pick, Recognize
from focal_learner import wording
from focal_learner.corrections import KINDS, Correction, Kind
from focal_learner.learner import Learner
from focal_learner.method import Recognition, Views
from focal_learner.profiles import PROFILES, ProfileSettings
from focal_learner.query import Chooser, Query, query_about
from focal_learner.ros.live_view import LiveView
from focal_learner.ros.name_topic import NameTopic
from focal_learner.ros.remote_teacher import RemoteTeacher
from focal_learner.ros.robot_eyes import RobotEyes
from focal_learner.ros.sighting_topics import SightingTopics, recognition_message
from focal_learner.ros.status_topic import StatusTopic
from focal_learner.round import Outcome, Policy, play_round

log = logging.getLogger(__name__)
_MOMENT_S = 0.05
_NO_LIVE_VIEW = "there is no live view"


@dataclass(frozen=True)
class LearnerSettings(ProfileSettings):
    seed: int = setting(0, "The seed of ties and of checks on its guesses", limits=(0, 2**32))
    answer_timeout_s: float = setting(3600.0, "How long a question stays open", limits=(0.1, 86400))
    live_rate_hz: float = setting(
        15.0, "The most looks a second of the live view; 0 turns it off", limits=(0, 100)
    )


@dataclass(frozen=True)
class _Choice:
    chooser: Chooser = "robot"
    track: int = 0
    refuted: str = ""


class LearnerNode(FocalNode):
    """A round is one long job. Whenever it waits, it runs the short ones that have come in."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._settings = settings = self.declare_settings(LearnerSettings)
        self._sweep = settings.sweep or PROFILES[settings.profile].sweep
        self._learner = learner = Learner(
            settings.memory or None, profile=settings.profile, backbone=settings.backbone
        )
        self._memory, self._knowledge = learner.memory, learner.current_knowledge()
        learner.prepare()
        self._random = np.random.default_rng([settings.seed, self._knowledge.lesson_count])
        self._asked: set[int] = set()
        self._goal: Any = None
        self._choice = _Choice()
        self._next: _Choice | None = None
        self._seen: tuple[Any, list[Views]] | None = None
        self._named: dict[int, Recognition] = {}
        self._stamp: tuple[int, ...] = ()
        self._is_behind = True

        self._status = status = StatusTopic(self)
        self._sightings = SightingTopics(self)
        self._names = NameTopic(self)
        self._starts = self.create_publisher(RoundStart, "focal/rounds", 10)
        self._live = LiveView(self, learner.embedder, rate_hz=settings.live_rate_hz)
        self._eyes = RobotEyes(
            self, learner.embedder, self._poll, status.update, may_drive=self._sweep != "none"
        )
        self._teacher = RemoteTeacher(self, self, self._names, timeout_s=settings.answer_timeout_s)
        self.serve_action(Round, "focal/round", self._play)
        self.serve(Pick, "focal/pick", self._pick)
        self.serve(Recognize, "focal/recognize", self._recognize)
        for kind in KINDS:
            self.serve(Correct, f"focal/{kind}", partial(self._correct, kind))
        self.create_service(SetBool, "focal/pause", self._pause)
        status.update(
            activity="idle", profile=settings.profile, memory=str(self._memory.path.absolute())
        )

    def run(self) -> None:
        while True:
            if self._next and self.busy.acquire(blocking=False):
                try:
                    self._play(None)
                except FocalError as error:
                    log.error("%s", error)
                finally:
                    self.busy.release()
            self._idle()

    def facts(self) -> dict[str, object]:
        names = ("activity", "paused", "profile", "memory", "lessons")
        return {name: getattr(self._status.now, name) for name in names}

    @property
    def scene(self) -> Any:
        return self._eyes.scene

    def query_about(self, views: Views) -> Query:
        if self._next and self._next.track == views.track:
            self._choice, self._next = self._next, None
            self._status.update(picked=0)
        self._status.update(activity="asking", attended=views.track)
        choice = self._choice if self._choice.track == views.track else _Choice()
        return query_about(self._knowledge.method, views, choice.chooser, choice.refuted)

    def wait(self) -> None:
        self._catch_up()
        self._poll(_MOMENT_S)

    def _poll(self, timeout_s: float = 0) -> None:
        """Only what is quick, for a moving robot must notice a cancelled round at once."""
        if self._goal is not None:
            raise_if_cancelled(self._goal)
        self.jobs.run_next(timeout_s=timeout_s)
        stamp = self._memory.stamp()
        if stamp != self._stamp:
            self._stamp, self._is_behind = stamp, True
            with self.diagnosed("memory", fatal=False):
                self._names.follow(self._memory.entries())

    def _catch_up(self) -> None:
        """Show the effect of a lesson or a correction, whichever process made it."""
        if self._is_behind:
            self._is_behind = False
            with self.diagnosed("memory", fatal=False):
                self._knowledge.catch_up()
                labels = sorted(self._knowledge.method.labels)
                self._status.update(labels=labels, lessons=self._knowledge.lesson_count)
                self._teacher.pose()
                self._show()

    def _idle(self) -> None:
        self.wait()
        if not (self._settings.live_rate_hz and self._sightings.are_watched):
            self._live.start_over()
        elif self._goal is not None or not self.busy.locked():
            try:
                if seen := self._live.step():
                    self._seen = seen
                    self._show()
                    if self._status.now.problem.startswith(_NO_LIVE_VIEW):
                        self._status.update(problem="")
            except FocalError as error:
                self._status.update(problem=f"{_NO_LIVE_VIEW}: {error}")

    def _show(self) -> None:
        if self._seen:
            scene, glances = self._seen
            recognitions = list(map(self._knowledge.method.recognise, glances))
            self._named = {one.track: x for one, x in zip(glances, recognitions, strict=True)}
            self._sightings.publish(scene, recognitions)

    def _play(self, goal: Any) -> Any:
        """One round, and one more for each object that a person picks before it ends."""
        if self._eyes.scene is None:
            log.info("lessons in %s: %d", self._memory.path, self._knowledge.lesson_count)
        self._goal = goal
        self._status.update(problem="")
        try:
            while self._status.now.paused and not self._next:
                self._idle()
            lessons = (outcome := self._play_once()).lessons
            while self._next:
                lessons = (outcome := self._play_once()).lessons or lessons
        except FocalError as error:
            self._next = None
            self._status.update(problem=str(error))
            raise
        finally:
            self._goal = None
            self._live.start_over()
            self._status.update(activity="idle", attended=0, picked=0)
        return Round.Result(
            scene=self._eyes.scene,
            recognitions=list(map(recognition_message, outcome.recognitions)),
            captures=self._eyes.captures,
            label=lessons[0].label if lessons else "",
        )

    def _play_once(self) -> Outcome:
        settings, eyes = self._settings, self._eyes
        eyes.observe()
        self._seen = eyes.scene, eyes.glance()
        self._is_behind = True
        self._catch_up()
        self._choice, self._next = self._next or _Choice(), None
        self._status.update(picked=0)
        choice, tracks = self._choice, [found.track for found in eyes.scene.objects]
        wanted = {choice.track} if choice.track else self._names.unnamed
        index = next((i for i, track in enumerate(tracks) if track in wanted), None)
        if choice.track and index is None:
            self._teacher.tell(wording.GONE)
            return Outcome(tuple(map(self._knowledge.method.recognise, eyes.glance())))
        sweep = "none" if choice.chooser == "objector" else self._sweep
        seed = int(self._random.integers(2**32))
        self._starts.publish(
            RoundStart(
                scene=eyes.scene,
                profile=settings.profile,
                sweep=sweep,
                ask=settings.ask,
                seed=seed,
                wanted=[] if index is None else [index],
            )
        )
        policy, random = Policy.of_robot(sweep, settings.ask, index), np.random.default_rng(seed)
        outcome = play_round(self._knowledge, eyes, self._teacher, policy, random, self._asked)
        if self._choice.refuted:
            self._retract(self._choice)
        self._catch_up()
        eyes.step_back()
        return outcome

    def _retract(self, choice: _Choice) -> None:
        """Once the object has a better name, its own lesson under the refuted one must go."""
        uids = self._names.lessons_of(choice.track)
        taught = [entry for entry in self._memory.entries() if entry.uid in uids]
        for entry in taught:
            if entry.label == choice.refuted != taught[-1].label:
                self._teacher.tell(Correction("undo", entry.number).apply(self._memory))

    def _pick(self, request: Any) -> Any:
        if not request.track or request.track not in self._named:
            raise InputError("that object is no longer in view")
        refuted = (self._named[request.track].label or "") if request.wrong else ""
        self._next = _Choice("objector" if request.wrong else "person", request.track, refuted)
        self._status.update(picked=request.track)
        if self._teacher.open_track == request.track:
            self._teacher.pose()
        else:
            self._teacher.close()
        return Pick.Response()

    def _pause(self, request: Any, _: Any) -> Any:
        self._status.update(paused=request.data)
        return SetBool.Response(success=True)

    def _recognize(self, request: Any) -> Any:
        recognition = self._learner.recognize(picture_from(request.picture))
        return Recognize.Response(recognition=recognition_message(recognition))

    def _correct(self, kind: Kind, request: Any) -> Any:
        correction = Correction(kind, request.lesson or None, request.label, request.new_label)
        message = correction.apply(self._memory)
        self._teacher.tell(message)
        return Correct.Response(message=message)


def main() -> None:
    run_node("learner", LearnerNode)
