"""What each object of this run is called, kept true through corrections for a recording's sake."""

from dataclasses import dataclass
from typing import Any

from focal_core.messages import stamp_ns_from
from focal_core.ros.node import FocalNode
from focal_interfaces.msg import Name
from focal_learner.lesson import Lesson
from focal_learner.memory import Entry


@dataclass(frozen=True)
class _Named:
    message: Any
    track: int


class NameTopic:
    def __init__(self, node: FocalNode) -> None:
        self._topic = node.create_publisher(Name, "focal/names", 100)
        self._named: dict[str, _Named] = {}
        """By the uid of each lesson that stands."""
        self.unnamed: set[int] = set()
        """The tracks whose lesson was taken back."""

    def publish(self, scene: Any, index: int, lesson: Lesson | None) -> None:
        found, text = scene.objects[index], lesson.label if lesson else ""
        message = Name(scene_stamp_ns=stamp_ns_from(scene.header), box=found.box, text=text)
        self._topic.publish(message)
        self.unnamed.discard(found.track)
        if lesson:
            self._named[lesson.uid] = _Named(message, found.track)

    def follow(self, entries: list[Entry]) -> None:
        """Publish again each name that these lessons no longer bear out."""
        label_of = {one.uid: one.label for one in entries}
        for uid, named in list(self._named.items()):
            if named.message.text != label_of.get(uid, ""):
                named.message.text = label_of.get(uid, "")
                self._topic.publish(named.message)
            if uid not in label_of:
                del self._named[uid]
                if named.track and not self.lessons_of(named.track):
                    self.unnamed.add(named.track)

    def lessons_of(self, track: int) -> set[str]:
        return {uid for uid, named in self._named.items() if named.track == track}
