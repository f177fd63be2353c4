"""Messages to Focal's data types. They are read by their fields, so any ROS library's will do."""

from typing import Any

import numpy as np
import pinocchio as pin

from focal_core.arrays import Array, Pose
from focal_core.camera import Camera
from focal_core.frames import Capture, Frame, View
from focal_core.image_messages import depth_from, picture_from
from focal_core.pepper import STEREO_CAMERA, RobotCamera
from focal_core.scene import Prism, Scene, Table, TableObject


def stamp_ns_from(header: Any) -> int:
    return header.stamp.sec * 10**9 + header.stamp.nanosec


def camera_from(info: Any) -> Camera | None:
    """The intrinsics of a sensor_msgs/CameraInfo; None if the camera is not calibrated."""
    fx, _, cx, _, fy, cy = map(float, info.k[:6])
    return Camera(info.width, info.height, fx, fy, cx, cy) if fx > 0 and info.width else None


def frame_from(message: Any, camera: RobotCamera, calibrated: Camera | None) -> Frame:
    """An image of that camera, with its calibration if it sent one, else its nominal intrinsics."""
    pixels = depth_from(message) if camera.is_depth else picture_from(message)
    height, width = pixels.shape[:2]
    is_stereo = camera.is_depth and width * 9 == height * 16
    lens = calibrated or (STEREO_CAMERA if is_stereo else camera).intrinsics
    return Frame(pixels, lens.resized(width, height), stamp_ns_from(message.header))


def vector_from(message: Any) -> Array:
    return np.array([message.x, message.y, message.z])


def pose_from(message: Any) -> Pose:
    turn = message.orientation
    rotation = pin.Quaternion(turn.w, turn.x, turn.y, turn.z).normalized().matrix()
    return pin.SE3(rotation, vector_from(message.position)).homogeneous


def scene_from(message: Any) -> Scene:
    tables = [
        Table(vector_from(table.edge_point), vector_from(table.inward), table.edge_seen)
        for table in message.table
    ]
    objects = [
        TableObject(
            np.array(found.box), picture_from(found.crop), _prism_from(found.shape), found.track
        )
        for found in message.objects
    ]
    obstacles = map(_prism_from, message.obstacles)
    picture = picture_from(message.picture) if message.picture.width else None
    return Scene(tables[0] if tables else None, tuple(objects), tuple(obstacles), picture)


def capture_from(message: Any) -> Capture:
    views = [
        View(
            picture_from(view.picture),
            view.camera,
            stamp_ns_from(view.picture.header),
            np.reshape(view.frame_to_view, (3, 3)),
        )
        for view in message.views
    ]
    return Capture(message.object_index, tuple(views), message.out_of_reach)


def _prism_from(message: Any) -> Prism:
    return Prism(np.array([vector_from(point) for point in message.footprint]), message.height)
