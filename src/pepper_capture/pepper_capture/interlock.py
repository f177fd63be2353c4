"""The latch that keeps a halted robot still until a person releases it."""

import threading
from collections.abc import Callable

from focal_core.errors import HaltedError


class Interlock:
    """Any thread may use it. `announce` gets the reason for a halt, or "" on release."""

    def __init__(self, announce: Callable[[str], None] = lambda _: None) -> None:
        self._announce = announce
        self._lock = threading.Lock()
        self.reason = ""
        self.halts = 0

    def halt(self, reason: str) -> None:
        """The first reason stands."""
        with self._lock:
            self.halts += 1
            if not self.reason:
                self.reason = reason
                self._announce(reason)

    def release(self) -> None:
        with self._lock:
            self.reason = ""
            self._announce("")

    def guard(self) -> Callable[[], None]:
        """A check for one errand. It fails after any halt, even one that was released since."""
        halts = self.halts

        def check() -> None:
            if self.reason or self.halts != halts:
                raise HaltedError(self.reason or "stopped")

        check()
        return check
