"""The `focal` command."""

import logging
import sys

import typer

from focal_bringup.commands import (
    bags,
    bench,
    doctor,
    evaluate,
    fscil,
    locate,
    memory,
    models,
    photos,
    reference,
    rounds,
    serve,
    study,
)
from focal_core.errors import FocalError
from focal_core.missing_packages import complaint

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
app.command()(doctor.doctor)
app.command()(locate.locate)
app.command()(locate.train_detector)
app.command()(bags.replay)
app.command()(bags.export)
app.command()(serve.serve)
app.command()(evaluate.evaluate)
app.command()(reference.reference)
app.command()(fscil.fscil)
app.command()(bench.bench)
app.add_typer(study.app, name="study")
app.add_typer(memory.app, name="memory")
app.add_typer(models.app, name="models")


def main() -> None:
    logging.basicConfig(format="focal: %(message)s")
    try:
        sys.exit(app(standalone_mode=False))
    except typer.TyperException as error:
        # Typer itself would put several lines of usage before the cause.
        print(error.format_message(), file=sys.stderr)
        sys.exit(error.exit_code)
    except FocalError as error:
        sys.exit(f"focal: {error}")
    except ModuleNotFoundError as error:
        sys.exit(f"focal: this command {complaint(error)}")
