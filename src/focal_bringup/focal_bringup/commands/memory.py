"""`focal memory`."""

import json

import typer

from focal_bringup.commands.options import JsonOption, MemoryOption, ProfileOption
from focal_core.errors import InputError
from focal_learner.profiles import PROFILES

app = typer.Typer(help="See what was learned.", no_args_is_help=True)


@app.command("list")
def list_classes(
    as_json: JsonOption = False, profile: ProfileOption = "default", memory: MemoryOption = None
) -> None:
    """List the classes, with the number of lessons for each."""
    if memory is not None and not memory.exists():
        raise InputError(f"there is no memory at {memory}")
    store = PROFILES[profile].memory(memory)
    classes = store.classes()
    if as_json:
        print(json.dumps({"classes": classes}))
    elif classes:
        print("\n".join(f"{lessons:5}  {label}" for label, lessons in classes.items()))
    else:
        print(f"{store.path} holds no lesson")
