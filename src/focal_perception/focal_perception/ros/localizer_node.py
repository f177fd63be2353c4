"""The localizer node: finds the objects on the table when asked."""

import json
import time
from contextlib import ExitStack
from dataclasses import asdict
from typing import Any

from std_msgs.msg import String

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


class LocalizerNode(FocalNode):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._settings = settings = self.declare_settings(LocalizerSettings)
        kinematics = Kinematics()
        self._localizer = Localizer.of(settings, kinematics)
        self._body = BodyStream(self, kinematics)
        self._colour, self._depth = (
            CameraStream(
                self, camera, timeout_s=settings.timeout_s, delay_s=settings.camera_delay_s
            )
            for camera in (HEAD_CAMERA, DEPTH_CAMERA)
        )
        self._scenes = self.create_publisher(Scene, "focal/scene", LATCHED)
        told = String(data=json.dumps(asdict(settings)))
        self.create_publisher(String, SETTINGS_TOPIC, LATCHED).publish(told)
        self.serve(Locate, "focal/locate", self._locate)

    def _locate(self, request: Any) -> Any:
        settings, start = self._settings, time.monotonic()
        counts = {self._colour: settings.colour_frames}
        if settings.use_depth:
            counts[self._depth] = settings.depth_frames
        with ExitStack() as streams:
            for camera in counts:
                streams.enter_context(camera.streaming())
            frames = {
                camera: camera.take(
                    1 if request.quick else count, since=start, keep=not request.quick
                )
                for camera, count in counts.items()
            }
        colours, depths = frames[self._colour], frames.get(self._depth, [])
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
