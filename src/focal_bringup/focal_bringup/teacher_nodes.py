"""The part of a graph that faces the person."""

from dataclasses import dataclass

from focal_bringup.node_spec import NodeSpec
from focal_core.settings import fields_of, setting
from focal_learner.profiles import BackboneSettings
from focal_teacher.page.settings import AddressSettings

VOICES = ("computer", "pepper", "none")
VOICE = "Whose loudspeaker asks the questions"


@dataclass(frozen=True)
class TeacherOptions(AddressSettings, BackboneSettings):
    page: bool = setting(True, "Whether to serve the page")
    voice: str = setting("computer", VOICE, choices=VOICES)


def teacher_nodes(options: TeacherOptions, *, start_rounds: bool) -> list[NodeSpec]:
    """With `start_rounds` the person sets each table, and says when it is ready."""
    starting = {"start_rounds": start_rounds}
    nodes = [NodeSpec("focal_teacher", "keyboard", starting)]
    if options.page:
        address = {name: getattr(options, name) for name in fields_of(AddressSettings)}
        nodes.append(
            NodeSpec("focal_teacher", "page", starting | address | {"backbone": options.backbone})
        )
    if options.voice != "none":
        nodes.append(NodeSpec("focal_teacher", "voice", {"voice": options.voice}))
    return nodes
