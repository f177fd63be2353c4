"""The round's eyes on a robot: the localizer and arm_sweep nodes."""

import logging
from collections.abc import Callable
from typing import Any

from focal_core.image_messages import picture_from
from focal_core.messages import capture_from, scene_from
from focal_core.ros.calls import ActionCaller, ServiceCaller
from focal_core.ros.node import FocalNode
from focal_interfaces.action import Look, Sweep
from focal_interfaces.msg import Capture
from focal_interfaces.srv import Locate
from focal_learner.method import Views
from focal_learner.sight import SweepSight, glances_of
from focal_perception.embedder import Embedder

log = logging.getLogger(__name__)
_TIMEOUT_S = 300.0


class RobotEyes:
    """`scene` and `captures` are the messages of the present round.

    `report` is told fields of a Status. With `may_drive` false the robot moves only its head.
    """

    def __init__(
        self,
        node: FocalNode,
        embedder: Embedder,
        poll: Callable[[], None],
        report: Callable[..., None],
        *,
        may_drive: bool,
    ) -> None:
        self._embedder = embedder
        self._poll = poll
        self._report = report
        self._may_drive = may_drive
        self._locate = ServiceCaller(node, Locate, "focal/locate")
        self._look = ActionCaller(node, Look, "focal/look")
        self._sweep = ActionCaller(node, Sweep, "focal/sweep")
        self._capture_topic = node.create_publisher(Capture, "focal/captures", 10)
        self._glances: list[Views] = []
        self._at_table = False
        self.scene: Any = None
        self.captures: list[Any] = []

    def observe(self) -> None:
        """Take the look that the next round goes on with."""
        self.step_back()
        self._report(activity="looking", attended=0)
        self._look(timeout_s=_TIMEOUT_S, poll=self._poll)
        self.scene, self.captures = self._locate(timeout_s=_TIMEOUT_S).scene, []
        if self._may_drive and any(not table.edge_seen for table in self.scene.table):
            log.info("the table's near edge is out of view; stepping back")
            self._at_table = True
            self.step_back()
            self.scene = self._locate(timeout_s=_TIMEOUT_S).scene
        self._glances = glances_of(self._embedder, scene_from(self.scene))

    def glance(self) -> list[Views]:
        return self._glances

    def sweep(self, index: int) -> Views:
        log.info("taking a closer look at object %d of %d", index + 1, len(self._glances))
        self._report(activity="planning", views=0, attended=self._glances[index].track)
        self._at_table = True
        sight = SweepSight(self._embedder)

        def feedback(told: Any) -> None:
            for view in told.fresh:
                sight.show(picture_from(view.picture))
            self._report(activity=told.stage, views=told.views)

        capture = self._sweep(
            scene=self.scene,
            object_index=index,
            timeout_s=_TIMEOUT_S,
            poll=self._poll,
            feedback=feedback,
        ).capture
        self.captures.append(capture)
        self._capture_topic.publish(capture)
        if capture.out_of_reach:
            log.warning(
                "object %d is out of reach (%s); using the head camera",
                index + 1,
                capture.out_of_reach,
            )
        return sight.views_of(capture_from(capture), self._glances[index])

    def step_back(self) -> None:
        """Return to where the whole table is in view, if a sweep has left that place."""
        if self._at_table:
            self._report(activity="returning", attended=0)
            self._look(scene=[self.scene], timeout_s=_TIMEOUT_S, poll=self._poll)
            self._at_table = False
