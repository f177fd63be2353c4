"""The arm_sweep node: the only one that moves the robot."""

import dataclasses
import logging
import time
from typing import Any

import numpy as np
from geometry_msgs.msg import Transform, TransformStamped, Vector3
from std_msgs.msg import String
from std_srvs.srv import Trigger
from tf2_msgs.msg import TFMessage

import focal_core.libqi  # noqa: F401 (it must precede Pinocchio)
from focal_core.errors import InputError
from focal_core.frames import View
from focal_core.kinematics import Kinematics
from focal_core.messages import scene_from
from focal_core.pepper import HAND_CAMERA, HEAD_CAMERA
from focal_core.poses import pose_of
from focal_core.ros.calls import raise_if_cancelled
from focal_core.ros.camera_stream import CameraStream
from focal_core.ros.node import LATCHED, FocalNode, run_node
from focal_core.ros.to_messages import capture_message, header_message, pose_message, view_message
from focal_interfaces.action import Look, Sweep
from pepper_capture.interlock import Interlock
from pepper_capture.naoqi import Naoqi
from pepper_capture.ros.pepper import Pepper
from pepper_capture.settings import SweepSettings
from pepper_capture.sweeper import Sweeper

log = logging.getLogger(__name__)


class ArmSweepNode(FocalNode):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._settings = settings = self.declare_settings(SweepSettings)
        if not settings.nao_ip:
            raise InputError("give Pepper's address: nao_ip:=HOST")
        timeout_s = settings.timeout_s
        mount = pose_of(
            (settings.mount_x_m, settings.mount_y_m, settings.mount_z_m),
            np.radians([settings.mount_roll_deg, settings.mount_pitch_deg, settings.mount_yaw_deg]),
        )
        kinematics = Kinematics(mount)
        self._naoqi = Naoqi(settings, timeout_s=timeout_s)
        self._robot = Pepper(self, kinematics, self._naoqi)
        self._halted = self.create_publisher(String, "focal/halted", LATCHED)
        self._interlock = Interlock(self._announce)
        hand = dataclasses.replace(HAND_CAMERA, namespace=settings.hand_camera)
        self._sweeper = Sweeper(
            self._robot,
            kinematics,
            CameraStream(
                self, HEAD_CAMERA, timeout_s=timeout_s, delay_s=settings.head_camera_delay_s
            ),
            CameraStream(self, hand, timeout_s=timeout_s, delay_s=settings.hand_camera_delay_s),
            settings,
            self._interlock,
        )
        self._halted.publish(String())
        self.create_publisher(TFMessage, "/tf_static", LATCHED).publish(_mount_message(mount))
        # These two run on the executor's thread, since the main one is busy while the robot moves.
        self.create_service(Trigger, "focal/stop", self._on_stop)
        self.create_service(Trigger, "focal/resume", self._on_resume)
        self.serve_action(Look, "focal/look", self._look)
        self.serve_action(Sweep, "focal/sweep", self._sweep)

    def run(self) -> None:
        try:
            self._naoqi.prepare()
            super().run()
        finally:
            self._naoqi.restore(may_move=self._sweeper.is_parked)
            time.sleep(0.2)  # lets the halt of an interrupted move reach the robot
            self._naoqi.close()

    def _announce(self, reason: str) -> None:
        self._halted.publish(String(data=reason))
        if reason:
            service = self.resolve_service_name("focal/resume")
            log.warning("halted: %s. Nothing moves until a person calls %s", reason, service)

    def _on_stop(self, _: Any, reply: Any) -> Any:
        self._interlock.halt("someone asked for a stop")
        self._robot.stop_base()
        reply.success = True
        return reply

    def _on_resume(self, _: Any, reply: Any) -> Any:
        self._interlock.release()
        reply.success = True
        return reply

    def _look(self, goal: Any) -> Any:
        self._robot.await_driver(timeout_s=self._settings.timeout_s)
        scene = next(map(scene_from, goal.request.scene), None)
        self._sweeper.look(scene, lambda: raise_if_cancelled(goal))
        return Look.Result()

    def _sweep(self, goal: Any) -> Any:
        def tell(stage: str, views: int, fresh: list[View]) -> None:
            messages = list(map(view_message, fresh))
            goal.publish_feedback(Sweep.Feedback(stage=stage, views=views, fresh=messages))

        scene, index = scene_from(goal.request.scene), goal.request.object_index
        if index >= len(scene.objects):
            raise InputError(f"no object {index} in a scene of {len(scene.objects)}")
        self._robot.await_driver(timeout_s=self._settings.timeout_s)
        capture = self._sweeper.sweep(scene, index, lambda: raise_if_cancelled(goal), tell)
        return Sweep.Result(capture=capture_message(capture))


def _mount_message(mount: Any) -> Any:
    x, y, z = mount[:3, 3].tolist()
    transform = Transform(
        translation=Vector3(x=x, y=y, z=z), rotation=pose_message(mount).orientation
    )
    stamped = TransformStamped(
        header=header_message(0, "r_wrist"), child_frame_id=HAND_CAMERA.frame, transform=transform
    )
    return TFMessage(transforms=[stamped])


def main() -> None:
    run_node("arm_sweep", ArmSweepNode)
