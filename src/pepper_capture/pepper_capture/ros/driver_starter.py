"""Starts naoqi_driver, unless one is running, and keeps its password off the command line."""

import json
import logging
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from ament_index_python.packages import PackageNotFoundError, get_package_prefix

from focal_core.errors import FocalError
from focal_core.processes import end_with_parent
from focal_core.ros.node import FocalNode, run_node
from focal_core.settings import setting
from pepper_capture.settings import PASSWORD_VARIABLE, NaoqiSettings

log = logging.getLogger(__name__)
_DISCOVERY_S = 5.0
_GRACE_S = 3.0
_ROOTED = ("cmd_vel", "joint_angles", "joint_states", "speech")
"""The driver gives these topics a leading slash, which keeps them out of a namespace."""


@dataclass(frozen=True)
class StarterSettings(NaoqiSettings):
    listen_url: str = setting(
        "tcp://127.0.0.1:0", "The driver's qi_listen_url, which only its microphones need"
    )


class DriverStarter(FocalNode):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._settings = self.declare_settings(StarterSettings)

    def run(self) -> None:
        deadline = time.monotonic() + _DISCOVERY_S
        while time.monotonic() < deadline:
            if self.count_subscribers(self.resolve_topic_name("joint_angles")):
                log.info("using the naoqi_driver that is running")
                super().run()
            time.sleep(0.1)
        # Only its owner can read this file.
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".yaml") as file:
            json.dump(
                {"/**": {"ros__parameters": self._driver_parameters()}}, file, ensure_ascii=False
            )
            file.flush()
            rules = [f"__ns:={self.get_namespace()}", *(f"/{name}:={name}" for name in _ROOTED)]
            self._run_driver("--params-file", file.name, *(x for r in rules for x in ("-r", r)))

    def _driver_parameters(self) -> dict[str, str | int]:
        settings = self._settings
        return {
            "nao_ip": settings.nao_ip,
            "nao_port": settings.nao_port,
            "qi_listen_url": settings.listen_url,
            "password": os.environ.get(PASSWORD_VARIABLE) or "no_password",
        }

    def _run_driver(self, *arguments: str) -> None:
        try:
            prefix = get_package_prefix("naoqi_driver")
        except PackageNotFoundError:
            raise FocalError(
                "no naoqi_driver runs in this ROS domain, and the package is not installed; "
                "start one, or install it as docs/robot.md says"
            ) from None
        log.info("starting naoqi_driver")
        program = Path(prefix, "lib", "naoqi_driver", "naoqi_driver_node")
        driver = subprocess.Popen([program, "--ros-args", *arguments], preexec_fn=end_with_parent)
        try:
            raise FocalError(f"naoqi_driver has ended, with status {driver.wait()}")
        finally:
            driver.terminate()
            try:
                driver.wait(_GRACE_S)
            except subprocess.TimeoutExpired:
                driver.kill()


def main() -> None:
    run_node("driver_starter", DriverStarter)
