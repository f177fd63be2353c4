# ruff: noqa: N802
"""The few NAOqi services that Focal calls, over the real qi protocol on loopback."""

import time
from typing import Any

from focal_core.errors import InputError, first_line
from focal_core.libqi import qi
from focal_core.pepper import ARM_SLOWED_EVENT, BASE_SPEED_M_S, MOVE_FAILED_EVENT, temperature_key
from focal_core.poses import planar_pose
from focal_sim.simulated_naoqi import SimulatedNaoqi

_POLL_S = 0.01


class _Subscriber:
    def __init__(self) -> None:
        self.signal = qi.Signal()


@qi.multiThreaded()
class ALMemory:
    def __init__(self, robot: SimulatedNaoqi) -> None:
        self._robot = robot
        self._data: dict[str, Any] = {}
        self._events = {name: _Subscriber() for name in (ARM_SLOWED_EVENT, MOVE_FAILED_EVENT)}

    def subscriber(self, event: str) -> _Subscriber:
        return self._events[event]

    def raiseEvent(self, event: str, value: Any) -> None:
        self._events[event].signal(value)

    def insertData(self, key: str, value: Any) -> None:
        self._data[key] = value

    def removeData(self, key: str) -> None:
        del self._data[key]

    def getDataList(self, part: str) -> list[str]:
        return [key for key in self._data if part in key]

    def getData(self, key: str) -> Any:
        heat = {temperature_key(name): value for name, value in self._robot.temperatures().items()}
        return (heat | self._data)[key]

    def getListData(self, keys: list[str]) -> list[Any]:
        return list(map(self.getData, keys))


@qi.multiThreaded()
class ALMotion:
    def __init__(self, robot: SimulatedNaoqi, memory: ALMemory) -> None:
        self._robot = robot
        self._memory = memory
        self._arms = {"LArm": not robot.awake, "RArm": not robot.awake}

    def wakeUp(self) -> None:
        self._robot.awake = True

    def rest(self) -> None:
        self._robot.awake = False

    def robotIsWakeUp(self) -> bool:
        return self._robot.awake

    def getExternalCollisionProtectionEnabled(self, part: str) -> bool:
        return True

    def getMoveArmsEnabled(self, arm: str) -> bool:
        return self._arms[arm]

    def setMoveArmsEnabled(self, left: bool, right: bool) -> None:
        self._arms = {"LArm": left, "RArm": right}

    def moveTo(self, x: float, y: float, theta: float, configuration: list[list[Any]]) -> bool:
        speed_m_s = dict(configuration).get("MaxVelXY", BASE_SPEED_M_S)
        move = self._robot.move_to(planar_pose(x, y, theta), speed_m_s)
        while move.outcome is None:
            time.sleep(_POLL_S)
        if move.outcome == "blocked":
            self._memory.raiseEvent(MOVE_FAILED_EVENT, ["Safety", 1, []])
        return move.outcome == "arrived"

    def stopMove(self) -> None:
        self._robot.move([0.0, 0.0, 0.0])


@qi.multiThreaded()
class ALAutonomousLife:
    def __init__(self, robot: SimulatedNaoqi, state: str) -> None:
        self._robot = robot
        self._state = state

    def getState(self) -> str:
        return self._state

    def setState(self, state: str) -> None:
        """Pepper rests when its life is switched off, and wakes when it is switched on."""
        if state != self._state:
            self._state, self._robot.awake = state, state != "disabled"


class NaoqiServer:
    """A robot that starts awake is ready for Focal; one that does not is as people leave it."""

    def __init__(self, robot: SimulatedNaoqi, port: int) -> None:
        self._robot = robot
        self.memory = ALMemory(robot)
        life = ALAutonomousLife(robot, "disabled" if robot.awake else "solitary")
        self._services = (self.memory, ALMotion(robot, self.memory), life)
        self._session = qi.Session()
        try:
            self._session.listenStandalone(f"tcp://127.0.0.1:{port}")
        except RuntimeError as error:
            raise InputError(f"cannot serve NAOqi on port {port}: {first_line(error)}") from None
        for service in self._services:
            self._session.registerService(type(service).__name__, service)

    def close(self) -> None:
        self._robot.move([0.0, 0.0, 0.0])  # ends a moveTo that still waits
        self._session.close()
