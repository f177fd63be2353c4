"""`focal evaluate`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from focal_bringup.commands.options import (
    DatasetArgument,
    MethodsOption,
    PerClassOption,
    SeedsOption,
)
from focal_core.errors import trying_to

_MOST_INCREMENTS = 70


def evaluate(
    dataset: DatasetArgument,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the results go.")],
    methods: MethodsOption = "gbcl,focal",
    increments: Annotated[
        int | None, typer.Option(min=1, help="By default the paper's 70, or all that fit.")
    ] = None,
    seeds: SeedsOption = 5,
    shown: Annotated[int, typer.Option(min=1, help="Objects shown in an increment: m.")] = 5,
    labelled: Annotated[int, typer.Option(min=1, help="Objects labelled in one: k.")] = 1,
    backbone: Annotated[
        Literal["resnet18", "dinov2"] | None, typer.Option(help="One backbone for all methods.")
    ] = None,
    ablations: Annotated[bool, typer.Option("--ablations", help="Also vary δ and P.")] = False,
    slips: Annotated[float, typer.Option(min=0, max=1, help="The share of wrong answers.")] = 0.0,
    ask: Annotated[
        Literal["always", "unsure"], typer.Option(help="unsure lets a method skip questions.")
    ] = "always",
    level: Annotated[
        Literal["category", "object"], typer.Option(help="What CORe50's classes are.")
    ] = "category",
    per_class: PerClassOption = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Runs at once; by default all cores.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
) -> None:
    """Run the FoCAL protocol on a data set. The same command resumes an interrupted run."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from focal_eval.datasets import read_dataset
    from focal_eval.features import Contents
    from focal_eval.grid import run_grid
    from focal_eval.methods import ablation_names, parse_methods
    from focal_eval.protocol import Protocol
    from focal_eval.report import write_report
    from focal_eval.summary import HEADINGS

    names = [methods, *(ablation_names() if ablations else [])]
    specs = parse_methods(",".join(names), backbone=backbone)
    data = read_dataset(dataset, level=level, per_class=per_class)
    count = data.teachable
    increments = increments or max(1, min(_MOST_INCREMENTS, count // labelled))
    protocol = Protocol(increments, shown, labelled, slips, always_ask=ask == "always")
    protocol.check(count)
    with trying_to(f"write to {out}"):
        results = run_grid(
            Contents(data),
            specs,
            protocol,
            seeds=seeds,
            folder=out / "runs",
            jobs=jobs or -1,
            scheduler=scheduler,
        )
        summaries = write_report(out, results, specs, protocol, dataset.resolve().name)
    table = Table(*HEADINGS, box=box.SIMPLE_HEAD, pad_edge=False)
    for summary in summaries:
        table.add_row(*map(Text, summary.cells()))
    # Wide enough that no name is cut short, also in a file.
    Console(width=200).print(table, Text(f"The report is {out / 'report.html'}"))
