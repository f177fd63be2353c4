"""`focal doctor`."""

import dataclasses
from typing import Annotated

import typer

from focal_bringup.commands.settings_options import with_settings
from focal_bringup.graph import RobotOptions, localizer_settings


@with_settings
def doctor(
    nao_ip: Annotated[
        str, typer.Argument(metavar="[HOST]", help="Pepper's address, to check NAOqi too.")
    ] = "",
    timeout: Annotated[float, typer.Option(min=0.1, help="Seconds to wait for each topic.")] = 6.0,
    *,
    settings: RobotOptions,
) -> None:
    """Check what focal robot needs with these options, and say what to fix. It moves nothing."""
    import os

    import focal_core.libqi  # noqa: F401 (it must precede Pinocchio)
    from focal_bringup import checkup
    from focal_core.pepper import DEPTH_CAMERA, HAND_CAMERA, HEAD_CAMERA
    from pepper_capture.settings import PASSWORD_VARIABLE

    checks = checkup.Checkup()
    checks.check("backbone", lambda: checkup.backbone(settings))
    checks.check("detector", lambda: checkup.detector(localizer_settings(settings)))
    if settings.voice == "computer":
        checks.check("sound", checkup.sound)
    if settings.password:
        os.environ[PASSWORD_VARIABLE] = settings.password
    if nao_ip:
        checks.check("NAOqi", lambda: checkup.naoqi(settings))
    cameras = {"head camera": HEAD_CAMERA}
    if settings.depth != "none":
        cameras["depth camera"] = DEPTH_CAMERA
    if settings.sweep != "none":
        cameras["hand camera"] = dataclasses.replace(HAND_CAMERA, namespace=settings.hand_camera)

    from focal_bringup.ros.doctor_node import DoctorNode
    from focal_core.ros.node import run_node

    run_node(
        "doctor",
        lambda name: DoctorNode(name, checks, cameras, timeout, speaks=settings.voice == "pepper"),
    )
