"""`focal models`."""

from typing import Annotated

import typer

from focal_perception import models

app = typer.Typer(help="Get pretrained networks.", no_args_is_help=True)


@app.command()
def download(
    names: Annotated[
        list[str] | None,
        typer.Argument(help=f"Of {', '.join(models.MODELS)}; by default the first two."),
    ] = None,
) -> None:
    """Download what is missing. No other command uses the network."""
    for name in names or list(models.MODELS)[:2]:
        print(f"{name}: {models.download(name)}")
