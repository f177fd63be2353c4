"""One table of a recording: its frames, its sweeps, and what its objects were called."""

from dataclasses import dataclass, field

from focal_core.arrays import Array
from focal_core.body import Body
from focal_core.boxes import overlaps
from focal_core.frames import Capture, Frame

_MEANT_IOU = 0.3


@dataclass(frozen=True, eq=False)
class Name:
    """`object` is the simulator's own name for a true object, and empty for an answer."""

    box: Array
    text: str
    object: str = ""


@dataclass(frozen=True)
class Played:
    """How the robot played a round. The defaults stand for a bag of sensors alone."""

    profile: str = "default"
    sweep: str = "none"
    ask: str = "best"
    seed: int = 0
    wanted_box: Array | None = None


@dataclass(eq=False)
class RecordedRound:
    """A replay finds objects of its own, so all that was recorded is looked up by its box."""

    colours: list[Frame]
    depths: list[Frame]
    body: Body
    played: Played = field(default_factory=Played)
    boxes: list[Array] = field(default_factory=list)
    captures: dict[int, Capture] = field(default_factory=dict)
    """By the index of a box."""
    names: list[Name] = field(default_factory=list)
    seconds: float = 0.0

    @property
    def true_boxes(self) -> list[Array]:
        """The simulator's, or failing that the objects that the robot found at the time."""
        return [name.box for name in self.names if name.object] or self.boxes

    def capture_of(self, box: Array, index: int) -> Capture:
        recorded = self.captures.get(nearest(box, self.boxes))  # type: ignore[arg-type]
        if recorded is None:
            return Capture(index, (), "the bag holds no sweep of it")
        return Capture(index, recorded.views, recorded.out_of_reach)

    def name_of(self, box: Array) -> str:
        """The answer that was given, or else the truth; empty if there is neither."""
        name = self._name(box, true=False) or self._name(box, true=True)
        return name.text if name else ""

    def object_of(self, box: Array) -> str:
        name = self._name(box, true=True)
        return name.object if name else ""

    def _name(self, box: Array, *, true: bool) -> Name | None:
        names = [name for name in self.names if bool(name.object) == true]
        index = nearest(box, [name.box for name in names])
        return None if index is None else names[index]


def nearest(box: Array, boxes: list[Array]) -> int | None:
    """The index of the box that shows the same object, if one does."""
    iou = overlaps([box], boxes)[0]
    return int(iou.argmax()) if iou.size and iou.max() >= _MEANT_IOU else None
