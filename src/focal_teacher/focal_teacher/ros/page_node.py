"""The page node: serves the page, and joins it to the robot."""

import sys
from contextlib import closing
from dataclasses import dataclass

from focal_core.ros.node import FocalNode, run_node
from focal_core.settings import setting
from focal_learner.learner import Learner
from focal_learner.profiles import BackboneSettings
from focal_teacher.page.desk import Desk
from focal_teacher.page.server import REFRESH_S, serving
from focal_teacher.page.settings import AddressSettings
from focal_teacher.ros.robot_link import RobotLink


@dataclass(frozen=True)
class PageSettings(BackboneSettings, AddressSettings):
    start_rounds: bool = setting(False, "Whether a button starts a round, once the table is set")


class PageNode(FocalNode):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._settings = self.declare_settings(PageSettings)
        self._robot = RobotLink(self)

    def run(self) -> None:
        robot, used = self._robot, ("", "")
        desk = Desk(robot, start_rounds=self._settings.start_rounds)
        with closing(robot), serving(desk, self._settings) as addresses:
            # Not through the log: /rosout would hand the token to the whole network.
            print(f"[page] open {' or '.join(addresses)}", file=sys.stderr, flush=True)
            while True:
                robot.changed.wait(REFRESH_S)
                robot.changed.clear()
                robot.check()
                status = robot.status
                if status.memory and (status.memory, status.profile) != used:
                    used = status.memory, status.profile
                    backbone = self._settings.backbone
                    desk.use(Learner(status.memory, profile=status.profile, backbone=backbone))
                robot.watch(desk.board.is_watched)
                desk.refresh()


def main() -> None:
    run_node("page", PageNode)
