"""The robot's two errands: to stand where it sees the table, and to sweep one object."""

import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Protocol

import numpy as np

from focal_core.arrays import Array, Pose
from focal_core.body import Body
from focal_core.camera import Camera
from focal_core.errors import HaltedError, MotionError, SilenceError
from focal_core.frames import Capture, Frame, View
from focal_core.kinematics import Kinematics
from focal_core.pepper import HAND_CAMERA, HEAD_CAMERA, HOT_JOINT_C, STANDING
from focal_core.poses import inverse, transform
from focal_core.scene import Prism, Scene
from pepper_capture.interlock import Interlock
from pepper_capture.motion import ArmSlowedError, Motion, Robot
from pepper_capture.naoqi import NaoqiError
from pepper_capture.planner import OutOfReachError, Plan, plan_sweep, scene_clearance
from pepper_capture.routes import route_to_standing
from pepper_capture.settings import SweepSettings
from pepper_capture.stations import legs_to, lookout
from pepper_capture.upright import upright_view

log = logging.getLogger(__name__)
_HEAD = ["HeadYaw", "HeadPitch"]
_BODY = list(STANDING)
_TUCKED_RAD = 0.06
_BLUR_RAD = 0.01
_ALIVE_S = 5.0
_UNMOVED_RAD = 0.15
_UNMOVED_M = 0.02
Tell = Callable[[str, int, list[View]], None]


class FrameSource(Protocol):
    @property
    def intrinsics(self) -> Camera: ...

    def streaming(self) -> AbstractContextManager[None]: ...

    def take(
        self, *, poll: Callable[[], None], since: float | None = None, keep: bool = True
    ) -> list[Frame]: ...


class Sweeper:
    """A fault or an interruption halts the robot where it is, and closes the interlock.

    Once a person has released that, the next errand first tucks the arm.
    """

    def __init__(
        self,
        robot: Robot,
        kinematics: Kinematics,
        head: FrameSource,
        hand: FrameSource,
        settings: SweepSettings,
        interlock: Interlock,
    ) -> None:
        self._robot = robot
        self._kinematics = kinematics
        self._head = head
        self._hand = hand
        self._settings = settings
        self._interlock = interlock
        self._at_table = False
        self._way_back: list[Array] = []
        """Clear configurations from standing to where the arm was last sent."""
        self._left_at: Body | None = None

    @property
    def is_parked(self) -> bool:
        """Whether the robot may be left to itself: not halted, and away from the table."""
        return not (self._interlock.reason or self._at_table)

    def look(self, scene: Scene | None, poll: Callable[[], None]) -> None:
        """Turn the head to the table and, given a scene, stand back where all of it is in view."""
        with self._moving(poll) as (motion, _):
            self._retrace(motion)
            pitch_rad = self._settings.head_pitch_rad
            if scene is not None and scene.table is not None:
                self._tuck(motion, scene)
                motion.begin(self._head_at(0.0, pitch_rad), _HEAD)
                goal = lookout(scene, self._settings.lookout_m)
                self._at_table = not self._drive(motion, scene.table.edge_to_scene, goal)
                if self._at_table:
                    log.warning("the base was stopped on its way back from the table")
            self._turn_head(motion, 0.0, pitch_rad)

    def sweep(self, scene: Scene, index: int, poll: Callable[[], None], tell: Tell) -> Capture:
        """`tell` gets the stage, the number of hand views so far, and each view as it is taken."""
        shape = scene.objects[index].shape
        with self._moving(poll) as (motion, poll):
            try:
                tell("planning", 0, [])
                plan = self._plan(scene, index, poll)
                tell("driving", 0, [])
                self._retrace(motion)
                self._tuck(motion, scene)
                assert scene.table is not None
                self._at_table = True
                if not self._drive(motion, scene.table.edge_to_scene, plan.base_to_edge):
                    raise OutOfReachError("the base was stopped short of the table")
            except OutOfReachError as error:
                return Capture(index, (), str(error))
            head_views = self._head_views(motion, shape, poll)
            views: list[View] = []
            trouble = ""
            try:
                tell("reaching", 0, head_views)
                for view in self._hand_views(motion, plan, shape, poll):
                    views.append(view)
                    tell("capturing", len(views), [view])
            except (ArmSlowedError, OutOfReachError, SilenceError) as error:
                trouble = str(error)
            tell("retreating", len(views), [])
            self._retreat(motion, [] if trouble else plan.way_out)
            return Capture(index, (*views, *head_views), trouble)

    @contextmanager
    def _moving(self, poll: Callable[[], None]) -> Iterator[tuple[Motion, Callable[[], None]]]:
        guard = self._interlock.guard()

        def check() -> None:
            guard()
            poll()

        motion = Motion(self._robot, self._kinematics, check)
        try:
            yield motion, check
        except (HaltedError, SilenceError):
            raise
        except (MotionError, NaoqiError) as error:
            self._interlock.halt(str(error))
            raise HaltedError(str(error)) from None
        except BaseException:
            self._interlock.halt("a move was cut short")
            raise
        finally:
            motion.halt()
            self._left_at = self._robot.last_heard()

    def _plan(self, scene: Scene, index: int, poll: Callable[[], None]) -> Plan:
        """Better to learn of a hot arm or a silent camera now than with the arm over the table."""
        self._check_heat()
        with self._hand.streaming():
            # Only a frame shows that the camera works, and brings its calibration.
            self._hand.take(poll=poll, since=time.monotonic() - _ALIVE_S, keep=False)
        camera = self._hand.intrinsics
        return plan_sweep(self._kinematics, camera, scene, index, views=self._settings.views)

    def _check_heat(self) -> None:
        joint, celsius = self._robot.hottest_joint()
        if celsius >= HOT_JOINT_C:
            raise OutOfReachError(f"{joint} is at {celsius:.0f} °C and must cool down")

    def _hand_views(
        self, motion: Motion, plan: Plan, shape: Prism, poll: Callable[[], None]
    ) -> Iterator[View]:
        self._reach(motion, plan.way_in)
        with self._hand.streaming():
            for stop in plan.stops:
                self._check_heat()
                self._reach(motion, [stop])
                still = self._still_frame(self._hand, HAND_CAMERA.frame, poll)
                if still is not None:
                    yield upright_view(*still, shape, camera="hand")

    def _retreat(self, motion: Motion, way_out: list[Array]) -> None:
        """By the planned way out, or failing that by the way that the arm came."""
        with suppress(ArmSlowedError):
            if way_out:
                self._reach(motion, way_out)
                self._way_back = []
        self._go_back(motion)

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
        motion.follow([self._head_at(yaw_rad, pitch_rad)], _HEAD)

    def _head_at(self, yaw_rad: float, pitch_rad: float) -> Array:
        model = self._kinematics.model
        wanted = self._kinematics.configuration({"HeadYaw": yaw_rad, "HeadPitch": pitch_rad})
        return np.clip(wanted, model.lowerPositionLimit, model.upperPositionLimit)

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
        self._go_back(motion)

    def _go_back(self, motion: Motion) -> None:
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
        return all(
            motion.drive(edge_to_odom @ leg, speed_m_s)
            for leg, speed_m_s in legs_to(start, goal_to_edge)
        )
