"""What a user sets about the robot: where NAOqi is, and the hand camera."""

from dataclasses import dataclass

from focal_core.settings import setting

PASSWORD_VARIABLE = "FOCAL_NAO_PASSWORD"
"""The password travels in the environment, since anyone on the network can read a parameter."""
NAOQI_PORT = 9559
_OFFSET_M = (-0.15, 0.15)
_ANGLE_DEG = (-360, 360)


@dataclass(frozen=True)
class NaoqiSettings:
    nao_ip: str = setting("", "Pepper's address", metavar="HOST")
    nao_port: int = setting(
        NAOQI_PORT, "NAOqi's port; with a password, 9559 stands for 9503", limits=(1, 65535)
    )


@dataclass(frozen=True)
class HandCameraSettings:
    """The mount is the pose of the camera's optical frame in `r_wrist`."""

    hand_camera: str = setting(
        "hand_camera", "The namespace of the hand camera's image_raw", metavar="NAMESPACE"
    )
    hand_camera_delay_s: float = setting(
        0.2, "From exposure to arrival, on a clear link", limits=(0, 5)
    )
    mount_x_m: float = setting(0.06, "The lens, towards the fingers", limits=_OFFSET_M)
    mount_y_m: float = setting(0.0, "The lens, towards the thumb", limits=_OFFSET_M)
    mount_z_m: float = setting(-0.03, "The lens, towards the hand's back", limits=_OFFSET_M)
    mount_roll_deg: float = setting(180.0, "The camera's turn about x", limits=_ANGLE_DEG)
    mount_pitch_deg: float = setting(0.0, "Its turn about y, after that", limits=_ANGLE_DEG)
    mount_yaw_deg: float = setting(0.0, "Its turn about z, after that", limits=_ANGLE_DEG)


@dataclass(frozen=True)
class SweepSettings(HandCameraSettings, NaoqiSettings):
    views: int = setting(14, "Hand-camera views in a sweep", limits=(2, 100))
    lookout_m: float = setting(
        1.05, "From the base's centre to the table's edge, for a look", limits=(0.6, 2.0)
    )
    head_pitch_rad: float = setting(0.36, "How far down the head looks", limits=(0, 0.63))
    head_camera_delay_s: float = setting(0.3, "From exposure to arrival, at most", limits=(0, 5))
    timeout_s: float = setting(20.0, "How long a sensor may stay silent", limits=(0.1, 60))
