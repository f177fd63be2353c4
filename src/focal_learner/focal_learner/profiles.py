"""The two profiles: sets of parameters over the same round. Naming one imports nothing slow."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from focal_core.errors import InputError
from focal_core.folders import data_folder
from focal_core.settings import setting
from focal_perception.backbones import DINOV2, RESNET18, Backbone, trained_backbone

if TYPE_CHECKING:
    from focal_learner.memory import Memory
    from focal_learner.method import Method
    from focal_perception.embedder import Embedder


@dataclass(frozen=True)
class Profile:
    name: str
    backbone: Backbone
    sweep: str
    """Which objects are swept before choosing: "all", or only the "chosen" one."""
    join_depth: bool
    """Whether depth adds to the objects that a detector finds."""
    tuned: bool
    """Whether networks run as quickly as this computer can, or in eager float32 torch."""

    @property
    def localizer_settings(self) -> dict[str, Any]:
        return {"join_depth": self.join_depth, "tuned": self.tuned}

    def embedder(self) -> "Embedder":
        from focal_perception.embedder import Embedder

        return Embedder(self.backbone, tuned=self.tuned)

    def seeing_with(self, network: str | os.PathLike[str] | None) -> "Profile":
        """With a network that `focal fscil` trained as its backbone, if one is given."""
        if network and self.name == "paper":
            raise InputError(
                "the paper profile's GBCL is set for ResNet-18, and takes no --backbone"
            )
        return replace(self, backbone=trained_backbone(Path(network))) if network else self

    def memory(self, path: Path | None) -> "Memory":
        from focal_learner.memory import Memory
        from focal_learner.memory_file import Origin

        origin = Origin(self.name, self.backbone.network, self.backbone.preprocessing)
        return Memory((path or self.default_memory()).expanduser(), origin)

    def method(self) -> "Method":
        if self.name == "paper":
            from focal_learner.gbcl import Gbcl

            return Gbcl()
        from focal_learner.closed_form import ClosedFormGbcl

        return ClosedFormGbcl()

    def default_memory(self, *, simulated: bool = False) -> Path:
        """Rendered objects stay out of the memory that real ones go to."""
        return data_folder() / f"{'sim-' if simulated else ''}{self.name}.db"


PROFILES = {
    "default": Profile("default", DINOV2, sweep="chosen", join_depth=True, tuned=True),
    "paper": Profile("paper", RESNET18, sweep="all", join_depth=False, tuned=False),
}
SWEEPS = ("chosen", "all", "none")


@dataclass(frozen=True)
class BackboneSettings:
    backbone: str = setting(
        "", "A network of focal fscil, in place of the profile's own", metavar="FILE"
    )


@dataclass(frozen=True)
class ProfileSettings(BackboneSettings):
    """What the learner node and the graphs that start it both take."""

    profile: str = setting("default", "paper runs the method as published", choices=tuple(PROFILES))
    memory: str = setting("", "The memory's file; empty for the profile's own", metavar="FILE")
    sweep: str = setting(
        "", "Which objects to sweep; empty as the profile says", choices=("", *SWEEPS)
    )
    ask: str = setting(
        "best", "all asks about every object, to label a recording", choices=("best", "all")
    )
