"""The player node: a recording in the place of the driver, the arm and the teacher.

It publishes sensors alone, whatever else the bag holds.
"""

import logging
import queue
from pathlib import Path
from typing import Any

import numpy as np
from nav_msgs.msg import Odometry
from sensor_msgs.msg import CameraInfo, Image, JointState

from focal_core.kinematics import Kinematics
from focal_core.pepper import DEPTH_CAMERA, HEAD_CAMERA
from focal_core.ros import to_messages
from focal_core.ros.calls import ROUND_TIMEOUT_S, ActionCaller, ServiceCaller
from focal_core.ros.node import LATCHED, FocalNode, run_node
from focal_eval.bags.recorded_round import RecordedRound
from focal_eval.bags.recording import Recording
from focal_eval.bags.settings import PlayerSettings
from focal_interfaces.action import Look, Round, Sweep
from focal_interfaces.msg import Question
from focal_interfaces.srv import Answer

log = logging.getLogger(__name__)
_PERIOD_S = 0.05


class PlayerNode(FocalNode):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        settings = self.declare_settings(PlayerSettings)
        self._rounds = Recording(Path(settings.bag).expanduser(), settings).rounds()
        self._recorded: RecordedRound | None = None
        self._kinematics = Kinematics()
        self._ticks = 0
        self._cameras = [
            (
                camera,
                self.create_publisher(Image, f"{camera.namespace}/image_raw", 10),
                self.create_publisher(CameraInfo, f"{camera.namespace}/camera_info", 10),
            )
            for camera in (HEAD_CAMERA, DEPTH_CAMERA)
        ]
        self._joints = self.create_publisher(JointState, "joint_states", 10)
        self._odometry = self.create_publisher(Odometry, "odom", 10)
        self._round = ActionCaller(self, Round, "focal/round")
        self._answer = ServiceCaller(self, Answer, "focal/answer")
        self._questions: queue.SimpleQueue[Any] = queue.SimpleQueue()
        if settings.teacher == "auto":
            self.create_subscription(Question, "focal/question", self._questions.put, LATCHED)
        self.serve_action(Look, "focal/look", lambda _: Look.Result())
        self.serve_action(Sweep, "focal/sweep", self._sweep)
        self.create_timer(_PERIOD_S, self._publish_sensors)

    def run(self) -> None:
        count = lessons = 0
        for count, self._recorded in enumerate(self._rounds, 1):  # noqa: B020
            log.info("playing round %d", count)
            lessons += bool(self._round(timeout_s=ROUND_TIMEOUT_S, poll=self._attend).label)
        print(f"rounds: {count}, lessons: {lessons}", flush=True)

    def _attend(self) -> None:
        self.jobs.run_next(timeout_s=0)
        if not self._questions.empty() and (question := self._questions.get()).id:
            assert self._recorded
            text = self._recorded.name_of(question.scene.objects[question.object_index].box)
            self._answer(question_id=question.id, text=text, timeout_s=120)

    def _sweep(self, goal: Any) -> Any:
        assert self._recorded
        index = goal.request.object_index
        capture = self._recorded.capture_of(goal.request.scene.objects[index].box, index)
        return Sweep.Result(capture=to_messages.capture_message(capture))

    def _publish_sensors(self) -> None:
        """The look's frames in turn, stamped anew, for as long as its round lasts."""
        if (recorded := self._recorded) is None:
            return
        self._ticks += 1
        stamp_ns = self.get_clock().now().nanoseconds
        self._joints.publish(to_messages.joints_message(self._kinematics, recorded.body, stamp_ns))
        self._odometry.publish(
            to_messages.odometry_message(self._kinematics, recorded.body, stamp_ns)
        )
        for (camera, images, infos), frames in zip(
            self._cameras, (recorded.colours, recorded.depths), strict=True
        ):
            if frames and images.get_subscription_count():
                frame = frames[self._ticks % len(frames)]
                header = to_messages.header_message(stamp_ns, camera.frame)
                pixels = frame.pixels
                if camera.is_depth:
                    pixels = np.nan_to_num(1000 * pixels).round().clip(0, 65535).astype(np.uint16)
                infos.publish(to_messages.info_message(frame.camera, header))
                images.publish(to_messages.image_message(pixels, header))


def main() -> None:
    run_node("player", PlayerNode)
