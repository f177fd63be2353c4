"""`focal replay` and `focal export`, which need no ROS."""

import dataclasses
import itertools
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from focal_bringup.commands.settings_options import with_settings
from focal_core.errors import ChoiceError, InputError, trying_to
from focal_core.settings import setting
from focal_eval.bags.settings import BagSettings
from focal_learner.profiles import PROFILES, SWEEPS, BackboneSettings
from focal_perception.settings import DETECTORS

if TYPE_CHECKING:
    from focal_eval.bags.recording import Recording
    from focal_perception.localizer import Localizer

BagArgument = Annotated[Path, typer.Argument(help="A rosbag2's folder, or its MCAP or db3 file.")]
_KINDS = ("hand", "head", "glance")
_RECORDED = "; by default as recorded"


@dataclass(frozen=True)
class _Seeing:
    profile: str = setting("", f"The profile{_RECORDED}", choices=("", *PROFILES))
    detector: str = setting("", f"What finds objects{_RECORDED}", choices=("", *DETECTORS))
    checkpoint: str = setting("", f"RetinaNet's weights{_RECORDED}", metavar="FILE")
    table_height: float = setting(
        0.0, "Leave depth out, and take the table to be this high, in metres", limits=(0, 1.05)
    )


@dataclass(frozen=True)
class ExportOptions(BagSettings, _Seeing):
    pass


@dataclass(frozen=True)
class ReplayOptions(BackboneSettings, ExportOptions):
    sweep: str = setting(
        "", f"Which objects to sweep{_RECORDED}, or as another profile says", choices=("", *SWEEPS)
    )
    ask: str = setting("", f"Which objects to ask about{_RECORDED}", choices=("", "best", "all"))
    memory: str = setting(
        "", "A memory to start from and add to; by default a new one in DIR", metavar="FILE"
    )


@with_settings
def replay(
    bag: BagArgument,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the results go.")],
    *,
    settings: ReplayOptions,
) -> None:
    """Find objects and learn again from a recording."""
    recording = _open(bag, settings)
    rounds = recording.rounds()
    first = next(rounds, None)
    if first is None:
        raise InputError(f"the bag {bag} holds no whole round, nor a look by a robot at rest")
    name = settings.profile or first.played.profile
    profile, is_other = PROFILES[name].seeing_with(settings.backbone), name != first.played.profile

    from focal_core.progress import tracked
    from focal_eval.bags import replay
    from focal_eval.bags.replay_report import write_replay
    from focal_learner.knowledge import Knowledge

    localizer, embedder = _localizer(recording, settings), profile.embedder()
    draft = out / "memory.db.part"
    with trying_to(f"write to {out}"):
        out.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
    memory = profile.memory(Path(settings.memory) if settings.memory else draft)
    memory.claim()
    played = replay.replay(
        itertools.chain([first], rounds),
        localizer,
        embedder,
        Knowledge(profile.method, memory),
        sweep=settings.sweep or (profile.sweep if is_other else ""),
        ask=settings.ask,
    )
    results = list(tracked(played, "Replaying"))
    with trying_to(f"write to {out}"):
        print(write_replay(out, results, cut=recording.is_cut))
        if not settings.memory:
            draft.replace(out / "memory.db")


@with_settings
def export(
    bag: BagArgument,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The data set; it is added to.")],
    views: Annotated[
        str, typer.Option(metavar="A,B", help="Of hand, head (from close by) and glance.")
    ] = ",".join(_KINDS),
    *,
    settings: ExportOptions,
) -> None:
    """Turn the named objects of a recording into a data set for focal evaluate."""
    from focal_eval.bags.export import export

    kinds = [kind.strip() for kind in views.split(",")]
    for kind in set(kinds) - set(_KINDS):
        raise ChoiceError("kind of view", kind, _KINDS)
    recording = _open(bag, settings)
    objects, count = export(recording.rounds(), _localizer(recording, settings), folder, kinds)
    if not count:
        raise InputError(f"the bag {bag} holds no such view of an object with a name")
    print(f"{count} views of {objects} objects in {folder}")


def _open(bag: Path, settings: ExportOptions) -> "Recording":
    from focal_eval.bags.recording import Recording

    recording = Recording(bag, settings)
    if settings.table_height:
        recording.localizer = dataclasses.replace(
            recording.localizer, use_depth=False, table_height=settings.table_height
        )
    return recording


def _localizer(recording: "Recording", settings: ExportOptions) -> "Localizer":
    from focal_core.kinematics import Kinematics
    from focal_perception.localizer import Localizer

    changes: dict[str, Any] = {}
    if settings.detector or settings.checkpoint:
        changes = {"detector": settings.detector or "retinanet", "checkpoint": settings.checkpoint}
    if settings.profile:
        changes |= PROFILES[settings.profile].localizer_settings
    return Localizer.of(dataclasses.replace(recording.localizer, **changes), Kinematics())
