"""The part of a graph that faces the person."""

from dataclasses import dataclass

from focal_bringup.node_spec import NodeSpec
from focal_core.settings import setting

VOICES = ("computer", "pepper", "none")
VOICE = "Whose loudspeaker asks the questions"


@dataclass(frozen=True)
class TeacherOptions:
    voice: str = setting("computer", VOICE, choices=VOICES)


def teacher_nodes(options: TeacherOptions, *, start_rounds: bool) -> list[NodeSpec]:
    """With `start_rounds` the person sets each table, and says when it is ready."""
    nodes = [NodeSpec("focal_teacher", "keyboard", {"start_rounds": start_rounds})]
    if options.voice != "none":
        nodes.append(NodeSpec("focal_teacher", "voice", {"voice": options.voice}))
    return nodes
