"""The arm_sweep node: the only one that moves the robot."""

import time
from typing import Any

from focal_core.errors import InputError
from focal_core.kinematics import Kinematics
from focal_core.messages import scene_from
from focal_core.pepper import HAND_CAMERA, HEAD_CAMERA
from focal_core.ros.calls import raise_if_cancelled
from focal_core.ros.camera_stream import CameraStream
from focal_core.ros.node import FocalNode, run_node
from focal_core.ros.to_messages import capture_message
from focal_interfaces.action import Look, Sweep
from pepper_capture.ros.driver_topics import DriverTopics
from pepper_capture.sweeper import Sweeper, SweepSettings


class ArmSweepNode(FocalNode):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        settings = self.declare_settings(SweepSettings)
        self._timeout_s = timeout_s = settings.timeout_s
        kinematics = Kinematics()
        self._robot = DriverTopics(self, kinematics)
        self._sweeper = Sweeper(
            self._robot,
            kinematics,
            CameraStream(
                self, HEAD_CAMERA, timeout_s=timeout_s, delay_s=settings.head_camera_delay_s
            ),
            CameraStream(
                self, HAND_CAMERA, timeout_s=timeout_s, delay_s=settings.hand_camera_delay_s
            ),
            settings,
        )
        self.serve_action(Look, "focal/look", self._look)
        self.serve_action(Sweep, "focal/sweep", self._sweep)

    def run(self) -> None:
        try:
            super().run()
        finally:
            time.sleep(0.2)  # lets DDS deliver the halt of an interrupted move

    def _look(self, goal: Any) -> Any:
        self._robot.await_driver(timeout_s=self._timeout_s)
        scene = next(map(scene_from, goal.request.scene), None)
        self._sweeper.look(scene, lambda: raise_if_cancelled(goal))
        return Look.Result()

    def _sweep(self, goal: Any) -> Any:
        scene, index = scene_from(goal.request.scene), goal.request.object_index
        if index >= len(scene.objects):
            raise InputError(f"no object {index} in a scene of {len(scene.objects)}")
        self._robot.await_driver(timeout_s=self._timeout_s)
        capture = self._sweeper.sweep(
            scene,
            index,
            lambda: raise_if_cancelled(goal),
            lambda stage, views: goal.publish_feedback(Sweep.Feedback(stage=stage, views=views)),
        )
        return Sweep.Result(capture=capture_message(capture))


def main() -> None:
    run_node("arm_sweep", ArmSweepNode)
