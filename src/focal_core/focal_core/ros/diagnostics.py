"""A node's line on /diagnostics."""

from collections.abc import Callable, Mapping

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rclpy.clock import Clock, ClockType
from rclpy.node import Node

_PERIOD_S = 1.0


class Diagnostics:
    """OK, or ERROR for as long as the latest attempt at some task has failed."""

    def __init__(self, node: Node, facts: Callable[[], Mapping[str, object]]) -> None:
        self._node = node
        self._facts = facts
        self._problems: dict[str, str] = {}
        self._topic = node.create_publisher(DiagnosticArray, "/diagnostics", 10)
        # A node must be heard from even while a simulated clock stands still.
        node.create_timer(_PERIOD_S, self._publish, clock=Clock(clock_type=ClockType.STEADY_TIME))

    def note(self, task: str, problem: str = "") -> None:
        self._problems = {**self._problems, task: problem}

    def _publish(self) -> None:
        problems = "; ".join(dict.fromkeys(filter(None, self._problems.values())))
        status = DiagnosticStatus(
            level=DiagnosticStatus.ERROR if problems else DiagnosticStatus.OK,
            name=f"focal: {self._node.get_fully_qualified_name()}",
            message=problems or "OK",
            hardware_id="pepper",
            values=[KeyValue(key=key, value=str(value)) for key, value in self._facts().items()],
        )
        message = DiagnosticArray(status=[status])
        message.header.stamp = self._node.get_clock().now().to_msg()
        self._topic.publish(message)
