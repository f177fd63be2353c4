"""Facts about Pepper and naoqi_driver that the URDF does not hold."""

from dataclasses import dataclass, replace

from focal_core.camera import Camera


@dataclass(frozen=True)
class RobotCamera:
    """A camera: the namespace of its topics, its frame in the URDF, its nominal intrinsics."""

    namespace: str
    frame: str
    intrinsics: Camera
    cure: str
    """What to check when it is silent."""
    is_depth: bool = False
    is_wireless: bool = False
    """Whether its frames cross the Wi-Fi as ROS messages, and so are better taken compressed."""


_CHECK_DRIVER = "check that naoqi_driver runs, in this ROS domain, with this camera enabled"
HEAD_CAMERA = RobotCamera(
    "camera/front",
    "CameraTop_optical_frame",
    Camera(640, 480, 556.85, 555.90, 309.37, 230.59).resized(320, 240),
    _CHECK_DRIVER,
)
DEPTH_CAMERA = RobotCamera(
    "camera/depth",
    "CameraDepth_optical_frame",
    Camera.from_field_of_view(320, 240, 58.0),
    f"{_CHECK_DRIVER}; or do without: depth:=none table_height:=METRES",
    is_depth=True,
)
STEREO_CAMERA = replace(DEPTH_CAMERA, intrinsics=Camera(640, 360, 440.4, 324.7, 319.5, 179.5))
"""The depth of Pepper 1.8, from its left eye: 72° by 58°, on the same topics and frame."""
HAND_CAMERA = RobotCamera(
    "hand_camera",
    "hand_camera_optical_frame",
    Camera.from_field_of_view(640, 480, 62.2),
    "start the hand camera's node, or learn without it: --sweep none",
    is_wireless=True,
)

BASE_RADIUS_M = 0.26
BASE_SPEED_M_S = 0.35
BASE_ACCELERATION_M_S2 = 0.3
_LEAST_GAP_M = 0.10
HOT_JOINT_C = 68.0
"""Where the driver's diagnostics warn. At 74 °C the joint goes limp."""
ARM_SLOWED_EVENT = "ALMotion/Safety/ChainVelocityClipped"
MOVE_FAILED_EVENT = "ALMotion/MoveFailed"

STANDING = {
    "KneePitch": 0.0,
    "HipPitch": 0.0,
    "HipRoll": 0.0,
    "LShoulderPitch": 1.57,
    "LShoulderRoll": 0.14,
    "LElbowYaw": -1.2,
    "LElbowRoll": -0.5,
    "LWristYaw": 0.0,
    "RShoulderPitch": 1.57,
    "RShoulderRoll": -0.14,
    "RElbowYaw": 1.2,
    "RElbowRoll": 0.5,
    "RWristYaw": 0.0,
}
"""Upright, with both arms tucked inside the base's circle."""


def temperature_key(joint: str) -> str:
    return f"Device/SubDeviceList/{joint}/Temperature/Sensor/Value"


def protected_gap_m(speed_m_s: float) -> float:
    """How far short of an obstacle NAOqi stops a base that approaches it at this speed.

    The manual gives 0.30 m at 0.35 m/s and 0.12 m at 0.1 m/s: 0.1 m plus the braking distance.
    """
    return _LEAST_GAP_M + speed_m_s**2 / (2 * BASE_ACCELERATION_M_S2)
