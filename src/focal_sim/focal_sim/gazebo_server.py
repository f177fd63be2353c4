"""Gazebo's processes, and the services that change its world."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from gz.msgs.boolean_pb2 import Boolean
from gz.msgs.entity_factory_pb2 import EntityFactory
from gz.msgs.entity_pb2 import Entity
from gz.transport import Node

from focal_core.errors import FocalError, InputError, SilenceError
from focal_sim.room import WORLD
from focal_sim.world import SETTING

_START_S = 90.0
_TRIES = 6
_CALL_MS = 30_000
# Gazebo may ignore SIGINT. The shell kills its whole group when Gazebo ends or our pipe closes,
# which it does however this process dies.
_GUARD = '{ "$@" </dev/null; kill -KILL 0; } & read -r _; kill -KILL 0'


class GazeboServer:
    """Calls time out in a process that has streaming subscribers, so this one must have none."""

    def __init__(self, process: subprocess.Popen[bytes], log: Path) -> None:
        self._process = process
        self._log = log
        self._node = Node()
        self._has_setting = False

    def check(self) -> None:
        if self._process.poll() is not None:
            last = self._log.read_text(errors="replace").strip().rpartition("\n")[2]
            raise FocalError(f"Gazebo has stopped: {last}")

    def await_world(self) -> None:
        deadline = time.monotonic() + _START_S
        while f"/world/{WORLD}/create/blocking" not in self._node.service_list():
            self.check()
            if time.monotonic() > deadline:
                raise SilenceError(f"Gazebo has not started after {_START_S:.0f} s")
            time.sleep(0.1)

    def replace_setting(self, sdf: str) -> None:
        # A busy Gazebo refuses a change that it does not get to in 5 s, and may yet make it.
        for _ in range(_TRIES):
            if self._has_setting:
                self._call("remove", Entity(name=SETTING, type=Entity.MODEL))
            self._has_setting = True
            if self._call("create", EntityFactory(sdf=sdf)):
                return
        raise FocalError("Gazebo refused to set the table")

    def _call(self, service: str, request: Any) -> bool:
        # The plain services report success before the world has changed.
        name = f"/world/{WORLD}/{service}/blocking"
        answered, reply = self._node.request(name, request, type(request), Boolean, _CALL_MS)
        self.check()
        if not answered:
            raise SilenceError(f"Gazebo did not answer {name}")
        return reply.data


@contextmanager
def running_gazebo(world: Path, *, gui: bool) -> Iterator[GazeboServer]:
    if shutil.which("gz") is None:
        raise FocalError("Gazebo's gz command is not installed")
    if gui and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise InputError("Gazebo's window needs a display, and there is none")
    log = world.with_name("gazebo.log")
    with ExitStack() as stack:
        output = stack.enter_context(log.open("wb"))

        def start(*arguments: str) -> subprocess.Popen[bytes]:
            process = subprocess.Popen(
                ["sh", "-c", _GUARD, "sh", "gz", "sim", *arguments],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
            return stack.enter_context(process)

        server = GazeboServer(start("-s", "-r", "--headless-rendering", str(world)), log)
        server.await_world()
        if gui:
            start("-g")
        yield server
