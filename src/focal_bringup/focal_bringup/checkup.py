"""The checks of `focal doctor` that need no ROS. Each says what it found, or raises what to fix."""

from collections.abc import Callable

from focal_core.errors import FocalError
from focal_core.pepper import HOT_JOINT_C
from focal_learner.profiles import PROFILES, ProfileSettings
from focal_perception.finder_choice import detector_for
from focal_perception.settings import LocalizerSettings
from focal_teacher.speech import speak
from pepper_capture.settings import NaoqiSettings


class Checkup:
    """Prints a line for each check."""

    def __init__(self) -> None:
        self.problems = 0

    def check(self, what: str, find: Callable[[], str]) -> None:
        try:
            print(f"ok   {what}: {find()}", flush=True)
        except FocalError as error:
            self.problems += 1
            print(f"FIX  {what}: {error}", flush=True)
        except ModuleNotFoundError as error:
            self.problems += 1
            print(f"FIX  {what}: install the package {error.name}", flush=True)


def backbone(settings: ProfileSettings) -> str:
    chosen = PROFILES[settings.profile].seeing_with(settings.backbone).backbone
    return f"{chosen.network} is at {chosen.weights()}"


def detector(settings: LocalizerSettings) -> str:
    return f"{settings.detector} loads" if detector_for(settings) else "none; depth finds objects"


def sound() -> str:
    speak("This is Focal.")
    return "this computer has just spoken"


def naoqi(settings: NaoqiSettings) -> str:
    from pepper_capture.naoqi import Naoqi

    robot = Naoqi(settings, timeout_s=0)
    try:
        state, (joint, celsius) = robot.state(), robot.hottest_joint()
        robot.check_fitness()
    finally:
        robot.close()
    if celsius >= HOT_JOINT_C:
        raise FocalError(f"{joint} is at {celsius:.0f} °C; let Pepper rest until it has cooled")
    awake = "awake" if state["awake"] else "resting"
    return f"{awake}, autonomous life {state['life']}, arm at {celsius:.0f} °C or less"
