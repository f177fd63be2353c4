"""What the learner is doing, for whoever wants to show it."""

import threading
from typing import Any

from focal_core.ros.node import LATCHED, FocalNode
from focal_interfaces.msg import Status


class StatusTopic:
    def __init__(self, node: FocalNode) -> None:
        self.now: Any = Status()
        self._lock = threading.Lock()
        self._topic = node.create_publisher(Status, "focal/status", LATCHED)

    def update(self, **fields: Any) -> None:
        """From any thread. Only a change is published."""
        with self._lock:
            if any(getattr(self.now, name) != value for name, value in fields.items()):
                for name, value in fields.items():
                    setattr(self.now, name, value)
                self._topic.publish(self.now)
