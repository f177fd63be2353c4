"""`focal memory`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from focal_bringup.commands.options import BackboneOption, JsonOption, MemoryOption, ProfileOption
from focal_learner.profiles import PROFILES

if TYPE_CHECKING:
    from focal_learner.corrections import Kind
    from focal_learner.memory import Memory

app = typer.Typer(
    help="See and correct what was learned, even while a robot uses it.", no_args_is_help=True
)
_NUMBER = "As `focal memory list --lessons` shows it"
ClassArgument = Annotated[str, typer.Argument(help="The class's name.")]
NewNameArgument = Annotated[str, typer.Argument(help="The right name.")]


@app.command("list")
def list_classes(
    lessons: Annotated[
        bool, typer.Option("--lessons", help="List every lesson, with its number.")
    ] = False,
    as_json: JsonOption = False,
    profile: ProfileOption = "default",
    memory: MemoryOption = None,
) -> None:
    """List the classes, with the number of lessons for each."""
    store = _existing(profile, memory)
    classes = store.classes()
    entries = store.entries() if lessons else []
    if as_json:
        listed = {"lessons": list(map(vars, entries))} if lessons else {}
        print(json.dumps({"classes": classes, **listed}))
    elif entries:
        print("\n".join(f"{x.number:5}  {x.taught_at[:19]}Z  {x.label}" for x in entries))
    elif classes:
        print("\n".join(f"{count:5}  {label}" for label, count in classes.items()))
    else:
        print(f"{store.path} holds no lesson")


@app.command()
def undo(
    lesson: Annotated[int | None, typer.Argument(help=f"{_NUMBER}; by default the latest.")] = None,
    profile: ProfileOption = "default",
    memory: MemoryOption = None,
) -> None:
    """Take back a lesson."""
    _correct(profile, memory, "undo", lesson=lesson)


@app.command()
def relabel(
    lesson: Annotated[int, typer.Argument(help=f"{_NUMBER}.")],
    name: NewNameArgument,
    profile: ProfileOption = "default",
    memory: MemoryOption = None,
) -> None:
    """Give one lesson another name."""
    _correct(profile, memory, "relabel", lesson=lesson, new_label=name)


@app.command()
def rename(
    old: ClassArgument,
    new: NewNameArgument,
    profile: ProfileOption = "default",
    memory: MemoryOption = None,
) -> None:
    """Rename a class. Given the name of another, it joins that one."""
    _correct(profile, memory, "rename", label=old, new_label=new)


@app.command()
def forget(
    name: ClassArgument, profile: ProfileOption = "default", memory: MemoryOption = None
) -> None:
    """Remove a class and its lessons from the file, for good."""
    _correct(profile, memory, "forget", label=name)


@app.command()
def merge(
    others: Annotated[list[Path], typer.Argument(help="Memories to take from; they stay as is.")],
    profile: ProfileOption = "default",
    memory: MemoryOption = None,
    backbone: BackboneOption = None,
) -> None:
    """Add the lessons of other memories to this one."""
    from focal_learner.wording import counted

    store = PROFILES[profile].seeing_with(backbone).memory(memory)
    print(f"added {counted(store.merge(*others), 'lesson')} to {store.path}")


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(help="Where lessons.csv and thumbnails/ go.")],
    profile: ProfileOption = "default",
    memory: MemoryOption = None,
) -> None:
    """Write a table of the lessons, and their thumbnails."""
    from focal_learner.memory_export import export_memory
    from focal_learner.wording import counted

    count = export_memory(_existing(profile, memory), folder)
    print(f"wrote {counted(count, 'lesson')} to {folder}")


def _existing(profile: str, path: Path | None) -> "Memory":
    store = PROFILES[profile].memory(path)
    if path is not None:
        store.require()
    return store


def _correct(profile: str, path: Path | None, kind: "Kind", **what: Any) -> None:
    from focal_learner.corrections import Correction

    print(Correction(kind, **what).apply(PROFILES[profile].memory(path)))
