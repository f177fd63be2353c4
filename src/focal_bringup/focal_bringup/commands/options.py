"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

ProfileOption = Annotated[
    Literal["default", "paper"], typer.Option(help="paper runs the method as published.")
]
MemoryOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="The memory; by default one in ~/.local/share/focal."),
]
BackboneOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A network of focal fscil, in place of the profile's own."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
DatasetArgument = Annotated[
    Path, typer.Argument(help="[{train,test}/]<class>/[<object>/]<picture>, or CORe50.")
]
MethodsOption = Annotated[
    str,
    typer.Option(
        metavar="A,B",
        help="Of focal, gbcl, gbcl-random, flb, ft, lwf, ewc, cwr, icarl, ncm, cbcl, slda, or all. "
        "gbcl@dinov2 sets a backbone; gbcl:delta=0.5:p=0.3 sets δ and P.",
    ),
]
SeedsOption = Annotated[int, typer.Option(min=1, help="How many seeds to run, from 0 up.")]
PerClassOption = Annotated[
    int | None, typer.Option(min=1, help="Use only the first so many training objects of a class.")
]
