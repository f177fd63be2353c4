"""The `focal` command, run as a user runs it."""

import os
import subprocess
import uuid

import pexpect
import psutil


def focal(*arguments, **variables):
    """In a session of its own, so it has no terminal."""
    return subprocess.run(
        ["focal", *map(str, arguments)],
        capture_output=True,
        text=True,
        env=os.environ | variables,
        start_new_session=True,
        check=False,
    )


def refusal(*arguments, **variables):
    """The one line with which a command fails."""
    done = focal(*arguments, **variables)
    assert done.returncode != 0
    (line,) = done.stderr.splitlines()
    return line


def in_terminal(command, family):
    environment = os.environ | family.variables
    return pexpect.spawn(command[0], command[1:], env=environment, encoding="utf-8", timeout=180)


class Family:
    """Every process that descends from a command, found by a mark in its environment."""

    def __init__(self):
        self.variables = {"FOCAL_TEST_MARK": uuid.uuid4().hex}

    def alive(self):
        return [
            process
            for process in psutil.process_iter(["environ"])
            if self.variables.items() <= (process.info["environ"] or {}).items()
        ]
