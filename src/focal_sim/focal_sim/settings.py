"""The settings of a simulated run."""

from dataclasses import dataclass

from focal_core.settings import setting

FAULTS = (
    "hot_arm",
    "slowed_arm",
    "blocked_base",
    "stuck_joint",
    "stuck_base",
    "veering_base",
    "silent_joints",
)


@dataclass(frozen=True)
class FaultSettings:
    fault: str = setting("", "What goes wrong with the robot", choices=("", *FAULTS))


@dataclass(frozen=True)
class StageSettings:
    teacher: str = setting("keyboard", "Who answers the questions", choices=("keyboard", "auto"))
    rounds: int = setting(0, "How many tables to show; 0 goes on for ever", limits=(0, 10**9))
    objects: str = setting(
        "", "A folder of <class>/<object>/<object>.obj; empty for the built-in", metavar="DIR"
    )
    seed: int = setting(0, "The seed of tables, light and noise", limits=(0, 2**32))
    report: str = setting("", "A JSON file for the results of each round", metavar="FILE")
    save_views: str = setting(
        "", "A folder for the views, as <camera>/<class>/<object>/", metavar="DIR"
    )
    gui: bool = setting(False, "Whether to open Gazebo's window")
    robot_only: bool = setting(False, "Only stand in for Pepper, for pepper.launch.py to run on")
