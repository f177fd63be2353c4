"""What the robot recognises, in the forms that other ROS software reads."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from geometry_msgs.msg import Point
from sensor_msgs.msg import Image
from std_msgs.msg import ColorRGBA
from vision_msgs.msg import Detection2D, Detection2DArray, ObjectHypothesisWithPose
from visualization_msgs.msg import Marker, MarkerArray

from focal_core.image_messages import picture_from
from focal_core.labels import NOT_AN_OBJECT
from focal_core.ros.node import LATCHED, FocalNode
from focal_core.ros.to_messages import image_message
from focal_interfaces import msg
from focal_learner.captions import caption, captioned, colour
from focal_learner.method import Recognition

_LINE_M = 0.003
_LETTER_M = 0.03


class SightingTopics:
    def __init__(self, node: FocalNode) -> None:
        self._sightings = node.create_publisher(msg.Sighting, "focal/sighting", LATCHED)
        self._detections = node.create_publisher(Detection2DArray, "focal/detections", LATCHED)
        self._images = node.create_publisher(Image, "focal/debug_image", LATCHED)
        self._markers = node.create_publisher(MarkerArray, "focal/markers", LATCHED)

    @property
    def are_watched(self) -> bool:
        topics = (self._sightings, self._detections, self._images, self._markers)
        return any(topic.get_subscription_count() for topic in topics)

    def publish(self, scene: Any, recognitions: Sequence[Recognition]) -> None:
        messages = list(map(recognition_message, recognitions))
        self._sightings.publish(msg.Sighting(scene=scene, recognitions=messages))
        pairs = zip(scene.objects, recognitions, strict=True)
        objects = [(found, named) for found, named in pairs if named.label != NOT_AN_OBJECT]
        header = scene.picture.header
        detections = [_detection(header, *pair) for pair in objects]
        self._detections.publish(Detection2DArray(header=header, detections=detections))
        markers = [Marker(header=scene.header, action=Marker.DELETEALL)]
        for number, pair in enumerate(objects):
            markers += _markers(scene.header, number, *pair)
        self._markers.publish(MarkerArray(markers=markers))
        boxes = [(np.array(found.box), named) for found, named in objects]
        self._images.publish(image_message(captioned(picture_from(scene.picture), boxes), header))


def recognition_message(one: Recognition) -> Any:
    return msg.Recognition(label=one.label or "", best=one.best or "", confidence=one.confidence)


def _detection(header: Any, found: Any, named: Recognition) -> Any:
    result = ObjectHypothesisWithPose()
    result.hypothesis.class_id = named.label or ""
    result.hypothesis.score = named.confidence if named.label else 1 - named.confidence
    detection = Detection2D(header=header, results=[result], id=str(found.track))
    x0, y0, x1, y1 = map(float, found.box)
    box = detection.bbox
    box.center.position.x, box.center.position.y = (x0 + x1) / 2, (y0 + y1) / 2
    box.size_x, box.size_y = x1 - x0, y1 - y0
    return detection


def _markers(header: Any, number: int, found: Any, named: Recognition) -> list[Any]:
    red, green, blue = (part / 255 for part in colour(named))
    shared = {"header": header, "id": number, "color": ColorRGBA(r=red, g=green, b=blue, a=1.0)}
    outline = Marker(ns="objects", type=Marker.LINE_LIST, **shared)
    outline.scale.x = _LINE_M
    low, height_m = list(found.shape.footprint), found.shape.height
    high = [_raised(point, height_m) for point in low]
    for i in range(len(low)):
        outline.points += [low[i - 1], low[i], high[i - 1], high[i], low[i], high[i]]
    name = Marker(ns="names", type=Marker.TEXT_VIEW_FACING, text=caption(named), **shared)
    name.scale.z = _LETTER_M
    name.pose.position = _raised(found.position, height_m / 2 + _LETTER_M)
    return [outline, name]


def _raised(point: Any, height_m: float) -> Any:
    return Point(x=point.x, y=point.y, z=point.z + height_m)
