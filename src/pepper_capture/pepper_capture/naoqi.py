"""NAOqi through qi, for what the driver cannot do: wake, drive slowly, stop at once, feel heat."""

import json
import logging
import os
import threading
import time
from contextlib import suppress
from typing import Any

from focal_core.arrays import Pose
from focal_core.errors import FocalError, MotionError, first_line
from focal_core.libqi import qi
from focal_core.pepper import ARM_SLOWED_EVENT, MOVE_FAILED_EVENT, temperature_key
from focal_core.poses import yaw_of
from pepper_capture.aiming import SWEEP_JOINTS
from pepper_capture.settings import NAOQI_PORT, PASSWORD_VARIABLE, NaoqiSettings

log = logging.getLogger(__name__)
_SERVICES = ("ALMotion", "ALMemory", "ALAutonomousLife")
_TLS_PORT = 9503
_CALL_S = 5.0
_POSTURE_S = 60.0
_RESTORE_S = 3.0
_FOUND_KEY = "Focal/FoundState"
"""Kept on the robot until it is restored, so that it outlives a run that was cut short."""


class NaoqiError(FocalError):
    """A robot that cannot be reached, or refuses a call."""


class _Login:
    """Both of the objects that qi wants for a login; it chose the names."""

    def __init__(self, password: str) -> None:
        self._password = password

    def newAuthenticator(self) -> "_Login":  # noqa: N802
        return self

    def initialAuthData(self) -> dict[str, str]:  # noqa: N802
        return {"user": "nao", "token": self._password}


class Naoqi:
    """A password in the environment selects the TLS login of NAOqi 2.9."""

    def __init__(self, settings: NaoqiSettings, *, timeout_s: float) -> None:
        self._session = _connected(settings, timeout_s)
        self._motion, self._memory, self._life = (
            _result(self._session.service(name, _async=True), name) for name in _SERVICES
        )
        self.arm_slowed, self._move_failed = threading.Event(), threading.Event()
        self._subscribers = [
            self._listen(ARM_SLOWED_EVENT, self.arm_slowed),
            self._listen(MOVE_FAILED_EVENT, self._move_failed),
        ]
        self._move: Any = None
        self._found: dict[str, Any] = {}

    def check_fitness(self) -> None:
        if _call(self._life, "getState") == "safeguard":
            raise MotionError("Pepper is in its safeguard state; see what it reports, and clear it")
        if not _call(self._motion, "getExternalCollisionProtectionEnabled", "Move"):
            raise MotionError(
                "the base's obstacle protection is off; switch it on, or restart Pepper"
            )

    def prepare(self) -> None:
        """Leave the robot awake, with nothing but us to move it."""
        self.check_fitness()
        now = self.state()
        if _FOUND_KEY in _call(self._memory, "getDataList", _FOUND_KEY):
            self._found = json.loads(_call(self._memory, "getData", _FOUND_KEY))
        elif now != {"life": "disabled", "awake": True, "arms": [False, False]}:
            self._found = now
            _call(self._memory, "insertData", _FOUND_KEY, json.dumps(now))
        if now["life"] != "disabled":
            log.info("switching Pepper's autonomous life off")
            _call(self._life, "setState", "disabled", timeout_s=_POSTURE_S)
        if not _call(self._motion, "robotIsWakeUp"):
            log.info("waking Pepper")
            _call(self._motion, "wakeUp", timeout_s=_POSTURE_S)
        _call(self._motion, "setMoveArmsEnabled", False, False)

    def restore(self, *, may_move: bool) -> None:
        """Undo `prepare`. Both resting and autonomous life move the robot."""
        found = self._found
        if not found:
            return
        if not may_move:
            log.warning("Pepper stays awake and still, since it is halted or near the table")
            return
        try:
            _call(self._motion, "setMoveArmsEnabled", *found["arms"], timeout_s=1)
            _call(self._memory, "removeData", _FOUND_KEY, timeout_s=1)
        except NaoqiError as error:
            log.warning("cannot restore Pepper's state: %s", error)
            return
        # NAOqi finishes these by itself. "interactive" is a state that only Pepper can enter.
        if found["life"] != "disabled":
            self._life.setState("solitary", _async=True).wait(round(1000 * _RESTORE_S))
        elif not found["awake"]:
            self._motion.rest(_async=True).wait(round(1000 * _RESTORE_S))

    def state(self) -> dict[str, Any]:
        return {
            "life": _call(self._life, "getState"),
            "awake": _call(self._motion, "robotIsWakeUp"),
            "arms": [_call(self._motion, "getMoveArmsEnabled", arm) for arm in ("LArm", "RArm")],
        }

    def hottest_joint(self) -> tuple[str, float]:
        """Of those that a sweep moves, with its temperature in °C."""
        keys = [temperature_key(name) for name in SWEEP_JOINTS]
        readings = zip(SWEEP_JOINTS, _call(self._memory, "getListData", keys), strict=True)
        return max(readings, key=lambda reading: reading[1])

    def move_to(self, goal_to_base: Pose, speed_m_s: float) -> None:
        self._move_failed.clear()
        x, y = goal_to_base[:2, 3].tolist()
        limit = [["MaxVelXY", speed_m_s]]
        self._move = self._motion.moveTo(x, y, yaw_of(goal_to_base), limit, _async=True)

    @property
    def is_driving(self) -> bool:
        return not self._move.isFinished()

    @property
    def is_blocked(self) -> bool:
        """Whether NAOqi gave the latest move up. Its older releases return nothing from one."""
        refused = not self.is_driving and _result(self._move, "moveTo") is False
        return refused or self._move_failed.is_set()

    def stop_base(self) -> None:
        """Never waits and never fails, so any thread may call it."""
        with suppress(RuntimeError):
            self._motion.stopMove(_async=True)

    def close(self) -> None:
        self._session.close()

    def _listen(self, event: str, heard: threading.Event) -> Any:
        subscriber = _call(self._memory, "subscriber", event)
        subscriber.signal.connect(lambda _: heard.set())
        return subscriber


def _connected(settings: NaoqiSettings, timeout_s: float) -> Any:
    password = os.environ.get(PASSWORD_VARIABLE, "")
    port = _TLS_PORT if password and settings.nao_port == NAOQI_PORT else settings.nao_port
    url = f"{'tcps' if password else 'tcp'}://{settings.nao_ip}:{port}"
    deadline = time.monotonic() + timeout_s
    while True:
        session = qi.Session()
        try:
            if password:
                session.setClientAuthenticatorFactory(_Login(password))
            session.connect(url, _async=True).value(round(1000 * _CALL_S))
            for name in _SERVICES:
                session.waitForService(name, _async=True).value(round(1000 * _CALL_S))
            return session
        except RuntimeError as error:
            session.close()
            # A robot that is still starting is worth another try; a wrong password is not.
            starting = "Connection refused" in str(error) or "timeout" in str(error)
            if not starting or time.monotonic() > deadline:
                cure = "the password" if password else f"for NAOqi 2.9 set {PASSWORD_VARIABLE}"
                raise NaoqiError(
                    f"cannot reach NAOqi at {url} ({first_line(error)}); "
                    f"check the address, and {cure}"
                ) from None
        time.sleep(0.3)


def _call(service: Any, method: str, *arguments: Any, timeout_s: float = _CALL_S) -> Any:
    return _result(getattr(service, method)(*arguments, _async=True), method, timeout_s)


def _result(future: Any, what: str, timeout_s: float = _CALL_S) -> Any:
    try:
        return future.value(round(1000 * timeout_s))
    except RuntimeError as error:
        raise NaoqiError(f"NAOqi's {what} failed: {first_line(error)}") from None
