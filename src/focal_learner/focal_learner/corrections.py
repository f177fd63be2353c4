"""The corrections by name, for the command line, the page and the ROS services alike."""

from dataclasses import dataclass
from typing import Literal, get_args

from focal_core.labels import clean_label
from focal_learner.memory import Memory
from focal_learner.wording import counted

Kind = Literal["undo", "relabel", "rename", "forget"]
KINDS: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True)
class Correction:
    kind: Kind
    lesson: int | None = None
    """For undo and relabel: its number, or None for the latest."""
    label: str = ""
    """For rename and forget."""
    new_label: str = ""
    """For relabel and rename."""

    def apply(self, memory: Memory) -> str:
        """Returns a sentence that says what was done."""
        if self.kind == "undo":
            entry = memory.undo(self.lesson)
            return f"I took back lesson {entry.number}: {entry.label}."
        if self.kind == "relabel":
            entry = memory.relabel(self.lesson, self.new_label)
            return f"Lesson {entry.number} is now {clean_label(self.new_label)}, not {entry.label}."
        label = clean_label(self.label)
        if self.kind == "rename":
            lessons = counted(memory.rename(label, self.new_label), "lesson")
            return f"I have renamed {label} to {clean_label(self.new_label)} ({lessons})."
        return f"I have forgotten {label} ({counted(memory.forget(label), 'lesson')})."
