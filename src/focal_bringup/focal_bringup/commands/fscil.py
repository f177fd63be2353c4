"""`focal fscil`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from focal_bringup.commands.options import SeedsOption
from focal_core.errors import trying_to
from focal_eval.fscil.methods import ABLATIONS, KINDS, SWITCHES, parse_variants
from focal_eval.fscil.recipe import Recipe


def fscil(
    dataset: Annotated[
        Path, typer.Argument(help="[{train,test}/]<class>/<picture>, or torchvision's CIFAR-100.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where results and networks go.")],
    methods: Annotated[
        str,
        typer.Option(
            metavar="A,B",
            help=f"Of {', '.join(KINDS)}. f2m takes switches after colons: {', '.join(SWITCHES)}.",
        ),
    ] = "f2m,ncm",
    seeds: SeedsOption = 5,
    ablations: Annotated[
        bool, typer.Option("--ablations", help="Also switch each part of F2M off.")
    ] = False,
    flatness: Annotated[
        bool, typer.Option("--flatness", help="Also measure how flat each network's minimum is.")
    ] = False,
    base: Annotated[int | None, typer.Option(min=2, help="Base classes; by default 60%.")] = None,
    ways: Annotated[int | None, typer.Option(min=1, help="Classes a step; by default 5.")] = None,
    shots: Annotated[int, typer.Option(min=1, help="Pictures of each new class.")] = 5,
    steps: Annotated[int | None, typer.Option(min=1, help="By default all that fit.")] = None,
    network: Annotated[
        Literal["resnet20", "resnet18"], typer.Option(help="What to train from scratch.")
    ] = "resnet20",
    side: Annotated[int, typer.Option(min=16, max=224, help="Of its pictures, in pixels.")] = 32,
    epochs: Annotated[int, typer.Option(min=1, help="Of base training.")] = Recipe.epochs,
    training_seed: Annotated[
        int, typer.Option(min=0, max=2**32, help="Of base training; --seeds only draws the shots.")
    ] = Recipe.seed,
    bound: Annotated[
        float, typer.Option(min=0, max=1, help="How far noise and tuning move a weight: b.")
    ] = Recipe.bound,
    tuning_rate: Annotated[
        float, typer.Option(min=0, max=1, help="Of F2M's fine-tuning; the paper has 0.01.")
    ] = 1e-4,
    focal_pictures: Annotated[
        int, typer.Option(min=1, help="The most pictures of a base class that focal is taught.")
    ] = 50,
) -> None:
    """Run the few-shot class-incremental protocol. The same command resumes its training."""
    from rich.console import Console

    from focal_eval.datasets import read_dataset
    from focal_eval.fscil.cifar import as_class_folders
    from focal_eval.fscil.curriculum import Curriculum, Plan

    variants = parse_variants(",".join([methods, *(ABLATIONS if ablations else [])]))
    with trying_to(f"write to {out}"):
        data = read_dataset(as_class_folders(dataset, out))
        class_count = len({one.label for one in data.train})
        plan = Plan.fitted(class_count, base=base, ways=ways, shots=shots, steps=steps)
        curriculum = Curriculum(data, plan)
        out.mkdir(parents=True, exist_ok=True)

        # These import torch, which a mistake above should not wait for.
        from focal_eval.fscil import report
        from focal_eval.fscil.experiment import Experiment

        recipe = Recipe(network, epochs, training_seed, bound)
        experiment = Experiment(
            curriculum,
            recipe,
            out / "networks",
            side_px=side,
            focal_pictures=focal_pictures,
            tuning_rate=tuning_rate,
        )
        results = {}
        for variant in variants:
            results[variant] = experiment.runs(variant, seeds)
            report.write_results(out, results, plan)
        tables = report.accuracy_tables(results, plan)
        if flatness:
            measured = experiment.flatness()
            report.write_flatness(out, measured)
            tables.append(report.flatness_table(measured))
    Console(width=200).print(*tables)
