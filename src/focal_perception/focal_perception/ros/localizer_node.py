"""The localizer node: finds the objects on the table when asked."""

import json
import time
from contextlib import ExitStack
from dataclasses import asdict
from typing import Any

from std_msgs.msg import String

from focal_core.frames import Frame
from focal_core.kinematics import Kinematics
from focal_core.pepper import DEPTH_CAMERA, HEAD_CAMERA
from focal_core.ros.body_stream import BodyStream
from focal_core.ros.camera_stream import CameraStream
from focal_core.ros.node import LATCHED, FocalNode, run_node
from focal_core.ros.to_messages import scene_message
from focal_interfaces.msg import Scene, Source
from focal_interfaces.srv import Locate
from focal_perception.localizer import Localizer
from focal_perception.settings import SETTINGS_TOPIC, LocalizerSettings

_KEPT_ON_S = 1.0


class LocalizerNode(FocalNode):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._settings = settings = self.declare_settings(LocalizerSettings)
        kinematics = Kinematics()
        self._localizer = Localizer.of(settings, kinematics)
        self._body = BodyStream(self, kinematics)
        colour, depth = (
            CameraStream(
                self, camera, timeout_s=settings.timeout_s, delay_s=settings.camera_delay_s
            )
            for camera in (HEAD_CAMERA, DEPTH_CAMERA)
        )
        self._counts = {colour: settings.colour_frames}
        if settings.use_depth:
            self._counts[depth] = settings.depth_frames
        self._streams = ExitStack()
        self._scenes = self.create_publisher(Scene, "focal/scene", LATCHED)
        told = String(data=json.dumps(asdict(settings)))
        self.create_publisher(String, SETTINGS_TOPIC, LATCHED).publish(told)
        self.serve(Locate, "focal/locate", self._locate)

    def run(self) -> None:
        with self._streams:
            while True:
                if not self.jobs.run_next(timeout_s=_KEPT_ON_S):
                    self._streams.close()

    def _frames(self, *, quick: bool) -> list[list[Frame]]:
        """Of each camera. They stay on after a quick look, for a live view's next."""
        start = time.monotonic()
        for camera in self._counts:
            if not camera.is_streaming:
                self._streams.enter_context(camera.streaming())
        if quick:
            return [[camera.newest()] for camera in self._counts]
        with self._streams:
            for camera in self._counts:
                camera.collect_since(start)
            return [camera.take(count, since=start) for camera, count in self._counts.items()]

    def _locate(self, request: Any) -> Any:
        settings = self._settings
        colours, depths, *_ = *self._frames(quick=request.quick), []
        body = self._body.read(timeout_s=settings.timeout_s)
        found = self._localizer.locate(colours, depths, body, passing=request.quick)
        scene = scene_message(found, colours[-1].stamp_ns)
        scene.source = Source(
            colour_stamps_ns=[frame.stamp_ns for frame in colours],
            depth_stamps_ns=[frame.stamp_ns for frame in depths],
            configuration=body.configuration.tolist(),
            base_to_odom=body.base_to_odom.ravel(),
        )
        self._scenes.publish(scene)
        return Locate.Response(scene=scene)


def main() -> None:
    run_node("localizer", LocalizerNode)
