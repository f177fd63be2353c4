"""The `focal` command."""

import sys

import typer

from focal_bringup.commands import evaluate, fscil, memory, models, photos, rounds, study
from focal_core.errors import FocalError

app = typer.Typer(
    help="A robot that learns the objects around it by asking as little as possible.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    no_args_is_help=True,
)
app.command()(rounds.sim)
app.command()(rounds.robot)
app.command()(photos.teach)
app.command()(photos.recognize)
app.command()(evaluate.evaluate)
app.command()(fscil.fscil)
app.add_typer(study.app, name="study")
app.add_typer(memory.app, name="memory")
app.add_typer(models.app, name="models")


def main() -> None:
    try:
        sys.exit(app(standalone_mode=False))
    except typer.TyperException as error:
        # Typer itself would put several lines of usage before the cause.
        print(error.format_message(), file=sys.stderr)
        sys.exit(error.exit_code)
    except FocalError as error:
        sys.exit(f"focal: {error}")
    except ModuleNotFoundError as error:
        sys.exit(
            f"focal: this command needs the package {error.name}, which {sys.executable} lacks"
        )
