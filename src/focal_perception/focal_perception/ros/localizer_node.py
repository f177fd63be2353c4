"""The localizer node: finds the objects on the table when asked."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from focal_core.image_messages import depth_from
from focal_core.kinematics import Kinematics
from focal_core.pepper import DEPTH_CAMERA, HEAD_CAMERA
from focal_core.ros.body_stream import BodyStream
from focal_core.ros.camera_stream import CameraStream
from focal_core.ros.node import LATCHED, FocalNode, run_node
from focal_core.ros.to_messages import scene_message
from focal_core.settings import setting
from focal_interfaces.msg import Scene
from focal_interfaces.srv import Locate
from focal_perception.finders import DepthFinder, DetectorFinder, Finder, JoinedFinder
from focal_perception.localizer import Localizer


@dataclass(frozen=True)
class LocalizerSettings:
    detector: str = setting("none", "The network that finds objects", choices=("retinanet", "none"))
    checkpoint: str = setting("", "The detector's weights; empty for those trained on COCO")
    min_score: float = setting(0.4, "The least score of a detector's box", limits=(0, 1))
    join_depth: bool = setting(True, "With a detector, also keep what only depth finds")
    depth_frames: int = setting(5, "Depth frames averaged in a look", limits=(1, 30))
    colour_frames: int = setting(3, "Colour frames averaged in a look", limits=(1, 30))
    camera_delay_s: float = setting(0.3, "From exposure to arrival, at most", limits=(0, 5))
    timeout_s: float = setting(20.0, "How long a sensor may stay silent", limits=(0.1, 60))


class LocalizerNode(FocalNode):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._settings = settings = self.declare_settings(LocalizerSettings)
        kinematics = Kinematics()
        self._localizer = Localizer(_finder(settings), kinematics)
        self._body = BodyStream(self, kinematics)
        timeout_s, delay_s = settings.timeout_s, settings.camera_delay_s
        self._colour = CameraStream(self, HEAD_CAMERA, timeout_s=timeout_s, delay_s=delay_s)
        self._depth = CameraStream(
            self, DEPTH_CAMERA, timeout_s=timeout_s, delay_s=delay_s, decode=depth_from
        )
        self._scenes = self.create_publisher(Scene, "focal/scene", LATCHED)
        self.serve(Locate, "focal/locate", self._locate)

    def _locate(self, _: Any) -> Any:
        with self._depth.streaming():
            depths = self._depth.take(self._settings.depth_frames)
        with self._colour.streaming():
            colours = self._colour.take(self._settings.colour_frames)
        body = self._body.read(timeout_s=self._settings.timeout_s)
        scene = scene_message(self._localizer.locate(colours, depths, body), colours[-1].stamp_ns)
        self._scenes.publish(scene)
        return Locate.Response(scene=scene)


def _finder(settings: LocalizerSettings) -> Finder:
    if settings.detector == "none":
        return DepthFinder()
    from focal_perception.retinanet import RetinaNetDetector  # Depth alone needs no torch.

    checkpoint = Path(settings.checkpoint).expanduser() if settings.checkpoint else None
    detected = DetectorFinder(RetinaNetDetector(checkpoint, min_score=settings.min_score))
    return JoinedFinder(DepthFinder(), detected) if settings.join_depth else detected


def main() -> None:
    run_node("localizer", LocalizerNode)
