"""Focal's data types to messages; focal_core.messages holds the way back."""

import array
import math
from typing import Any

import numpy as np
import pinocchio as pin
from geometry_msgs.msg import Point, Quaternion, Vector3
from geometry_msgs.msg import Pose as PoseMessage
from nav_msgs.msg import Odometry
from rclpy.time import Time
from sensor_msgs.msg import CameraInfo, Image, JointState
from std_msgs.msg import Header

from focal_core.arrays import Array, Pose
from focal_core.body import Body
from focal_core.camera import Camera
from focal_core.frames import Capture, View
from focal_core.kinematics import Kinematics
from focal_core.pepper import HEAD_CAMERA
from focal_core.scene import Prism, Scene
from focal_interfaces import msg


def header_message(stamp_ns: int, frame: str) -> Any:
    return Header(stamp=Time(nanoseconds=stamp_ns).to_msg(), frame_id=frame)


def image_message(pixels: Array, header: Any = None) -> Any:
    """An rgb8 image of a picture, or a 16UC1 one of millimetres."""
    return Image(
        header=header or Header(),
        height=pixels.shape[0],
        width=pixels.shape[1],
        encoding="rgb8" if pixels.ndim == 3 else "16UC1",
        step=pixels[0].nbytes,
        data=array.array("B", pixels.tobytes()),
    )


def info_message(lens: Camera, header: Any) -> Any:
    return CameraInfo(
        header=header,
        width=lens.width,
        height=lens.height,
        distortion_model="plumb_bob",
        d=[0.0] * 5,
        k=lens.matrix.ravel(),
        r=np.eye(3).ravel(),
        p=(lens.matrix @ np.eye(3, 4)).ravel(),
    )


def joints_message(kinematics: Kinematics, body: Body, stamp_ns: int) -> Any:
    """As the driver sends it, without velocities."""
    return JointState(
        header=header_message(stamp_ns, ""),
        name=kinematics.joint_names,
        position=body.configuration.tolist(),
        velocity=[math.nan] * len(body.configuration),
    )


def odometry_message(kinematics: Kinematics, body: Body, stamp_ns: int) -> Any:
    """As the driver sends it: the pose of the torso."""
    message = Odometry(header=header_message(stamp_ns, "odom"), child_frame_id="base_link")
    torso_to_base = kinematics.frame_to_base("base_link", body.configuration)
    message.pose.pose = pose_message(body.base_to_odom @ torso_to_base)
    return message


def pose_message(pose: Pose) -> Any:
    x, y, z, w = pin.Quaternion(pose[:3, :3].copy()).coeffs().tolist()
    return PoseMessage(position=_xyz(pose[:3, 3]), orientation=Quaternion(x=x, y=y, z=z, w=w))


def scene_message(scene: Scene, stamp_ns: int) -> Any:
    tables = [
        msg.Table(
            edge_point=_xyz(table.edge_point),
            inward=_xyz(table.inward, Vector3),
            edge_seen=table.edge_seen,
        )
        for table in filter(None, [scene.table])
    ]
    objects = [
        msg.TableObject(
            box=found.box.astype("float32"),
            crop=image_message(found.crop),
            position=_xyz(found.shape.centre),
            shape=_prism_message(found.shape),
            track=found.track,
        )
        for found in scene.objects
    ]
    camera_header = header_message(stamp_ns, HEAD_CAMERA.frame)
    return msg.Scene(
        header=header_message(stamp_ns, "odom"),
        table=tables,
        objects=objects,
        obstacles=[_prism_message(prism) for prism in scene.obstacles],
        picture=Image() if scene.picture is None else image_message(scene.picture, camera_header),
    )


def view_message(view: View) -> Any:
    return msg.View(
        camera=view.camera,
        picture=image_message(view.picture, header_message(view.stamp_ns, "")),
        frame_to_view=view.frame_to_view.ravel(),
    )


def capture_message(capture: Capture) -> Any:
    views = list(map(view_message, capture.views))
    return msg.Capture(
        object_index=capture.object_index, views=views, out_of_reach=capture.out_of_reach
    )


def _prism_message(prism: Prism) -> Any:
    return msg.Prism(footprint=list(map(_xyz, prism.footprint)), height=float(prism.height_m))


def _xyz(vector: Array, kind: Any = Point) -> Any:
    x, y, z = map(float, vector)
    return kind(x=x, y=y, z=z)
