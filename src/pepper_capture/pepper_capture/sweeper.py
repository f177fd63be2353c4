"""The robot's two errands: to stand where it sees the table, and to sweep one object."""

import logging
import math
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from focal_core.arrays import Array, Pose
from focal_core.body import Body
from focal_core.camera import Camera
from focal_core.errors import MotionError, SilenceError
from focal_core.frames import Capture, Frame, View
from focal_core.kinematics import Kinematics
from focal_core.pepper import HAND_CAMERA, HEAD_CAMERA, STANDING
from focal_core.poses import inverse, transform
from focal_core.scene import Prism, Scene
from focal_core.settings import setting
from pepper_capture.motion import Motion, Robot
from pepper_capture.planner import OutOfReachError, Plan, plan_sweep, scene_clearance
from pepper_capture.routes import route_to_standing
from pepper_capture.stations import lookout, steps_to
from pepper_capture.upright import upright_view

log = logging.getLogger(__name__)
_HEAD = ["HeadYaw", "HeadPitch"]
_BODY = list(STANDING)
_TUCKED_RAD = 0.06
_BLUR_RAD = 0.01
_UNMOVED_RAD = 0.15
_UNMOVED_M = 0.02


@dataclass(frozen=True)
class SweepSettings:
    views: int = setting(14, "Hand-camera views in a sweep", limits=(2, 100))
    lookout_m: float = setting(
        1.05, "From the base's centre to the table's edge, for a look", limits=(0.6, 2.0)
    )
    head_pitch_rad: float = setting(0.36, "How far down the head looks", limits=(0, 0.63))
    head_camera_delay_s: float = setting(0.3, "From exposure to arrival, at most", limits=(0, 5))
    hand_camera_delay_s: float = setting(0.2, "From exposure to arrival, at most", limits=(0, 5))
    timeout_s: float = setting(20.0, "How long a sensor may stay silent", limits=(0.1, 60))


class FrameSource(Protocol):
    @property
    def intrinsics(self) -> Camera: ...

    def streaming(self) -> AbstractContextManager[None]: ...

    def take(self, *, poll: Callable[[], None]) -> list[Frame]: ...


class Sweeper:
    """Any error or interruption halts the robot where it is; its next errand tucks the arm."""

    def __init__(
        self,
        robot: Robot,
        kinematics: Kinematics,
        head: FrameSource,
        hand: FrameSource,
        settings: SweepSettings,
    ) -> None:
        self._robot = robot
        self._kinematics = kinematics
        self._head = head
        self._hand = hand
        self._settings = settings
        self._way_back: list[Array] = []
        """Clear configurations from standing to where the arm was last sent."""
        self._left_at: Body | None = None

    def look(self, scene: Scene | None, poll: Callable[[], None]) -> None:
        """Turn the head to the table and, given a scene, stand back where all of it is in view."""
        with self._moving(poll) as motion:
            self._retrace(motion)
            self._turn_head(motion, 0.0, self._settings.head_pitch_rad)
            if scene is not None and scene.table is not None:
                self._tuck(motion, scene)
                goal = lookout(scene, self._settings.lookout_m)
                if not self._drive(motion, scene.table.edge_to_scene, goal):
                    log.warning("the base was stopped on its way back from the table")

    def sweep(
        self, scene: Scene, index: int, poll: Callable[[], None], tell: Callable[[str, int], None]
    ) -> Capture:
        """`tell` gets the stage and the number of views so far."""
        shape = scene.objects[index].shape
        with self._moving(poll) as motion:
            try:
                tell("planning", 0)
                camera = self._hand.intrinsics
                plan = plan_sweep(
                    self._kinematics, camera, scene, index, views=self._settings.views
                )
                # Better to learn of a silent camera now than with the arm over the table.
                with self._hand.streaming():
                    self._hand.take(poll=poll)
                tell("driving", 0)
                self._retrace(motion)
                self._tuck(motion, scene)
                assert scene.table is not None
                if not self._drive(motion, scene.table.edge_to_scene, plan.base_to_edge):
                    raise OutOfReachError("the base was stopped short of the table")
            except OutOfReachError as error:
                return Capture(index, (), str(error))
            views = self._head_views(motion, shape, poll)
            return Capture(index, (*self._hand_views(motion, plan, shape, poll, tell), *views))

    @contextmanager
    def _moving(self, poll: Callable[[], None]) -> Iterator[Motion]:
        motion = Motion(self._robot, self._kinematics, poll)
        try:
            yield motion
        finally:
            # Without joint states the arm stops anyway, at the end of its last small step.
            self._left_at = None
            with suppress(SilenceError):
                motion.halt()
                self._left_at = self._robot.read()

    def _hand_views(
        self,
        motion: Motion,
        plan: Plan,
        shape: Prism,
        poll: Callable[[], None],
        tell: Callable[[str, int], None],
    ) -> list[View]:
        views: list[View] = []
        tell("reaching", 0)
        self._reach(motion, plan.way_in)
        with self._hand.streaming():
            for stop in plan.stops:
                self._reach(motion, [stop])
                still = self._still_frame(self._hand, HAND_CAMERA.frame, poll)
                if still is not None:
                    views.append(upright_view(*still, shape, camera="hand"))
                tell("capturing", len(views))
        tell("retreating", len(views))
        self._reach(motion, plan.way_out)
        self._way_back = []
        return views

    def _head_views(self, motion: Motion, shape: Prism, poll: Callable[[], None]) -> list[View]:
        """The head camera's view from close by, if the whole object fits in it."""
        body = self._robot.read()
        centre = transform(inverse(body.base_to_odom), shape.centre)
        neck = self._kinematics.frame_to_base("Neck", body.configuration)[:3, 3]
        x, y, z = centre - neck
        # The camera sits above the neck, so the head must dip further than the line from there.
        eye = self._kinematics.frame_to_base(HEAD_CAMERA.frame, 0 * body.configuration)[:3, 3]
        dip = math.asin(min(1.0, (eye[2] - neck[2]) / math.hypot(x, y, z)))
        self._turn_head(motion, math.atan2(y, x), math.atan2(-z, math.hypot(x, y)) + dip)
        with self._head.streaming():
            still = self._still_frame(self._head, HEAD_CAMERA.frame, poll)
        # The arm's routes were checked with the head straight.
        self._turn_head(motion, 0.0, 0.0)
        if still is None or not still[0].camera.shows(transform(inverse(still[1]), shape.corners)):
            return []
        return [upright_view(*still, shape, camera="head")]

    def _still_frame(
        self, source: FrameSource, frame_name: str, poll: Callable[[], None]
    ) -> tuple[Frame, Pose] | None:
        """A frame during which no joint moved, so that it is sharp, and its camera's pose."""
        for _ in range(3):
            before = self._robot.read()
            (frame,) = source.take(poll=poll)
            body = self._robot.read()
            if np.abs(body.configuration - before.configuration).max() < _BLUR_RAD:
                camera_to_base = self._kinematics.frame_to_base(frame_name, body.configuration)
                return frame, body.base_to_odom @ camera_to_base
        return None

    def _turn_head(self, motion: Motion, yaw_rad: float, pitch_rad: float) -> None:
        model = self._kinematics.model
        wanted = self._kinematics.configuration({"HeadYaw": yaw_rad, "HeadPitch": pitch_rad})
        motion.follow([np.clip(wanted, model.lowerPositionLimit, model.upperPositionLimit)], _HEAD)

    def _reach(self, motion: Motion, route: list[Array]) -> None:
        try:
            motion.follow(route, _BODY)
        finally:
            self._way_back += route[: motion.passed]

    def _retrace(self, motion: Motion) -> None:
        """After a halt, leave the way that the arm came, unless someone has moved the robot."""
        body, left_at = self._robot.read(), self._left_at
        if (
            left_at is None
            or np.abs(body.configuration - left_at.configuration).max() > _UNMOVED_RAD
            or not np.allclose(body.base_to_odom, left_at.base_to_odom, atol=_UNMOVED_M)
        ):
            self._way_back = []
        while self._way_back:
            motion.follow(self._way_back[-1:], _BODY)
            self._way_back.pop()

    def _tuck(self, motion: Motion, scene: Scene) -> None:
        """Bring the body to STANDING from whatever posture it was found in."""
        body = self._robot.read()
        away = body.configuration - self._kinematics.configuration(STANDING)
        if np.abs(away[self._kinematics.indices(_BODY)]).max() < _TUCKED_RAD:
            return
        route = None
        if scene.table is not None and scene.table.edge_seen:
            clearance = scene_clearance(self._kinematics, scene)
            clearance.place_base(inverse(body.base_to_odom) @ scene.table.edge_to_scene)
            route = route_to_standing(self._kinematics, clearance, body.configuration)
        if route is None:
            raise MotionError(
                "no safe way to tuck the arms from here; stand the robot a metre from the table"
            )
        motion.follow(route, _BODY)

    def _drive(self, motion: Motion, edge_to_odom: Pose, goal_to_edge: Pose) -> bool:
        start = inverse(edge_to_odom) @ self._robot.read().base_to_odom
        return all(motion.drive(edge_to_odom @ step) for step in steps_to(start, goal_to_edge))
