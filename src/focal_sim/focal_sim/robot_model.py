"""Pepper's URDF, dressed for Gazebo with masses, looks, cameras and controllers."""

import copy
from xml.etree import ElementTree

import numpy as np
import pinocchio as pin

from focal_core.kinematics import URDF, Kinematics
from focal_core.pepper import (
    DEPTH_CAMERA,
    HAND_CAMERA,
    HEAD_CAMERA,
    STANDING,
    STEREO_CAMERA,
    RobotCamera,
)

CAMERAS = (HEAD_CAMERA, DEPTH_CAMERA, STEREO_CAMERA, HAND_CAMERA)
DEPTH_CAMERAS = {"xtion": DEPTH_CAMERA, "stereo": STEREO_CAMERA, "none": None}
JOINTS_TOPIC = "/pepper/joints"
VELOCITY_TOPIC = "/pepper/velocity"
_OPTICAL_TO_SENSOR = np.array([[0, 0, 1], [-1, 0, 0], [0, -1, 0]])


def image_topic(camera: RobotCamera) -> str:
    return f"/pepper/camera{CAMERAS.index(camera)}"


def trigger_topic(camera: RobotCamera) -> str:
    return f"{image_topic(camera)}/trigger"


def target_topic(joint: str) -> str:
    return f"/pepper/target/{joint}"


def gazebo_urdf() -> str:
    robot = ElementTree.parse(URDF).getroot()
    for link in robot.iter("link"):
        # Nothing holds the base to the floor, so its inertia must dwarf the arms' reaction.
        mass = 1e5 if link.get("name") == "base_footprint" else 0.5
        link.append(
            ElementTree.fromstring(
                f'<inertial><mass value="{mass}"/><inertia ixx="{mass / 10}" iyy="{mass / 10}" '
                f'izz="{mass / 10}" ixy="0" ixz="0" iyz="0"/></inertial>'
            )
        )
        for collision in link.findall("collision"):
            visual = copy.deepcopy(collision)
            visual.tag = "visual"
            grey = 0.1 if collision.get("name") == "tablet" else 0.9
            paint = f'<material name="{grey}"><color rgba="{grey} {grey} {grey} 1"/></material>'
            visual.append(ElementTree.fromstring(paint))
            link.append(visual)
    kinematics = Kinematics()
    blocks = [_camera(kinematics, camera) for camera in CAMERAS] + [_controllers(kinematics)]
    robot.extend(map(ElementTree.fromstring, blocks))
    return ElementTree.tostring(robot, encoding="unicode")


def _camera(kinematics: Kinematics, camera: RobotCamera) -> str:
    # Gazebo's cameras look along x, and put the corner of the first pixel at (0, 0).
    frame = kinematics.model.frames[kinematics.model.getFrameId(camera.frame)]
    joint = kinematics.model.names[frame.parentJoint]
    link = ElementTree.parse(URDF).find(f"joint[@name='{joint}']/child")
    assert link is not None
    rpy = pin.rpy.matrixToRpy(frame.placement.rotation @ _OPTICAL_TO_SENSOR.T)
    pose = " ".join(map(str, [*frame.placement.translation, *rpy]))
    lens, kind = camera.intrinsics, "depth_camera" if camera.is_depth else "camera"
    return f"""
    <gazebo reference="{link.get("link")}">
      <sensor name="camera{CAMERAS.index(camera)}" type="{kind}">
        <pose>{pose}</pose>
        <topic>{image_topic(camera)}</topic>
        <camera>
          <triggered>true</triggered>
          <trigger_topic>{trigger_topic(camera)}</trigger_topic>
          <horizontal_fov>{2 * np.arctan(lens.width / 2 / lens.fx)}</horizontal_fov>
          <image>
            <width>{lens.width}</width><height>{lens.height}</height>
            <anti_aliasing>{4 if camera is HEAD_CAMERA else 0}</anti_aliasing>
          </image>
          <clip><near>{0.1 if camera.is_depth else 0.02}</near><far>10</far></clip>
          <lens><intrinsics>
            <fx>{lens.fx}</fx><fy>{lens.fy}</fy>
            <cx>{lens.cx + 0.5}</cx><cy>{lens.cy + 0.5}</cy><s>0</s>
          </intrinsics></lens>
        </camera>
      </sensor>
    </gazebo>"""


def _controllers(kinematics: Kinematics) -> str:
    joints = "".join(
        f"""
      <plugin filename="gz-sim-joint-position-controller-system"
              name="gz::sim::systems::JointPositionController">
        <joint_name>{name}</joint_name>
        <topic>{target_topic(name)}</topic>
        <use_velocity_commands>true</use_velocity_commands>
        <cmd_max>{speed}</cmd_max>
        <initial_position>{STANDING.get(name, 0.0)}</initial_position>
      </plugin>"""
        for name, speed in zip(kinematics.joint_names, kinematics.model.velocityLimit, strict=True)
    )
    return f"""
    <gazebo>{joints}
      <plugin filename="gz-sim-joint-state-publisher-system"
              name="gz::sim::systems::JointStatePublisher">
        <topic>{JOINTS_TOPIC}</topic>
      </plugin>
      <plugin filename="gz-sim-velocity-control-system" name="gz::sim::systems::VelocityControl">
        <topic>{VELOCITY_TOPIC}</topic>
      </plugin>
    </gazebo>"""
