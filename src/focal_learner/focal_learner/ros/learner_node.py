"""The learner node: owns the memory, and plays a round whenever it is asked to."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from focal_core.ros.calls import raise_if_cancelled
from focal_core.ros.node import FocalNode, run_node
from focal_core.settings import setting
from focal_interfaces.action import Round
from focal_interfaces.msg import Recognition, RoundStart
from focal_learner.knowledge import Knowledge
from focal_learner.profiles import PROFILES, ProfileSettings
from focal_learner.ros.remote_teacher import RemoteTeacher
from focal_learner.ros.robot_eyes import RobotEyes
from focal_learner.round import Policy, play_round
from focal_perception.embedder import Embedder

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LearnerSettings(ProfileSettings):
    seed: int = setting(0, "The seed of ties and of checks on its guesses", limits=(0, 2**32))
    answer_timeout_s: float = setting(3600.0, "How long a question stays open", limits=(0.1, 86400))


class LearnerNode(FocalNode):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._settings = settings = self.declare_settings(LearnerSettings)
        profile = PROFILES[settings.profile]
        self._policy = Policy.of_robot(settings.sweep or profile.sweep, settings.ask)
        memory = profile.memory(Path(settings.memory) if settings.memory else None)
        self._knowledge = Knowledge(profile.method, memory)
        embedder = Embedder(profile.backbone)
        memory.claim()
        log.info("lessons in %s: %d", memory.path, self._knowledge.lesson_count)
        self._random = np.random.default_rng([settings.seed, self._knowledge.lesson_count])
        self._asked: set[int] = set()
        self._goal: Any = None
        self._starts = self.create_publisher(RoundStart, "focal/rounds", 10)
        self._eyes = RobotEyes(self, embedder, self._poll, may_drive=self._policy.sweep != "none")
        self._teacher = RemoteTeacher(
            self, lambda: self._eyes.scene, self._poll, timeout_s=settings.answer_timeout_s
        )
        self.serve_action(Round, "focal/round", self._play)

    def _poll(self) -> None:
        raise_if_cancelled(self._goal)

    def _play(self, goal: Any) -> Any:
        self._goal = goal
        settings, policy, seed = self._settings, self._policy, int(self._random.integers(2**32))
        self._eyes.on_scene = lambda scene: self._starts.publish(
            RoundStart(
                scene=scene,
                profile=settings.profile,
                sweep=policy.sweep,
                ask=settings.ask,
                seed=seed,
            )
        )
        random = np.random.default_rng(seed)
        outcome = play_round(
            self._knowledge, self._eyes, self._teacher, policy, random, self._asked
        )
        self._eyes.step_back()
        recognitions = [
            Recognition(label=one.label or "", best=one.best or "", confidence=one.confidence)
            for one in outcome.recognitions
        ]
        return Round.Result(
            scene=self._eyes.scene,
            recognitions=recognitions,
            captures=self._eyes.captures,
            label=outcome.lessons[0].label if outcome.lessons else "",
        )


def main() -> None:
    run_node("learner", LearnerNode)
