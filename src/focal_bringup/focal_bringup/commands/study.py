"""`focal study`. Each command prints one line of JSON for each method or column."""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from focal_bringup.commands.options import (
    DatasetArgument,
    MethodsOption,
    PerClassOption,
    ProfileOption,
    SeedsOption,
)

if TYPE_CHECKING:
    from focal_eval.features import Features
    from focal_eval.methods import MethodSpec

app = typer.Typer(help="Measure what the paper's protocol does not.", no_args_is_help=True)


@app.command()
def unknown(
    dataset: DatasetArgument,
    classes: Annotated[int | None, typer.Option(min=1, help="To teach; by default half.")] = None,
    objects: Annotated[int, typer.Option(min=1, help="To teach of each class.")] = 3,
    whole_objects: Annotated[
        bool, typer.Option("--whole-objects", help="Judge all views of an object together.")
    ] = False,
    methods: MethodsOption = "focal",
    seeds: SeedsOption = 70,
    per_class: PerClassOption = None,
) -> None:
    """Teach some classes: are their views named, and the others' called unknown?"""
    from focal_eval.studies import open_set

    def study(features: "Features", spec: "MethodSpec") -> dict[str, Any]:
        options: dict[str, Any] = {"classes": classes, "objects": objects, "seeds": seeds}
        return asdict(open_set(features, spec, whole_objects=whole_objects, **options))

    _print_each(dataset, methods, per_class, study)


@app.command()
def late(
    dataset: DatasetArgument,
    label: Annotated[str, typer.Argument(help="The class that turns up late.")],
    methods: MethodsOption = "focal",
    seeds: SeedsOption = 40,
    per_class: PerClassOption = None,
) -> None:
    """Teach all classes but one: how often must that one appear before it is asked about?"""
    from focal_eval.studies import appearances_until_asked

    def study(features: "Features", spec: "MethodSpec") -> dict[str, Any]:
        return {"appearances": appearances_until_asked(features, spec, late=label, seeds=seeds)}

    _print_each(dataset, methods, per_class, study)


@app.command()
def update(
    dataset: DatasetArgument,
    lessons: Annotated[int, typer.Option(min=1, help="Lessons in the memory.")] = 240,
    classes: Annotated[int, typer.Option(min=1, help="Classes in the memory.")] = 20,
    methods: MethodsOption = "gbcl,focal",
    per_class: PerClassOption = None,
) -> None:
    """Time one more lesson of 57 views, and weigh the statistics."""
    from focal_eval.studies import update_cost

    def study(features: "Features", spec: "MethodSpec") -> dict[str, Any]:
        return asdict(update_cost(features, spec, lessons=lessons, classes=classes))

    _print_each(dataset, methods, per_class, study)


@app.command()
def robot(
    dataset: Annotated[Path, typer.Argument(help="What focal export wrote, with all its views.")],
    profile: ProfileOption = "default",
    sweep: Annotated[
        Literal["chosen", "all", "none"] | None, typer.Option(help="By default the profile's.")
    ] = None,
    twins: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B", help="Objects too alike to part; give it for each group."),
    ] = None,
    every: Annotated[int, typer.Option(min=1, help="Questions between two tests.")] = 10,
    seeds: SeedsOption = 20,
) -> None:
    """The paper's robot experiment: learn from tables of five, and test on objects never taught."""
    from focal_eval.robot_study import robot_study, seen_objects
    from focal_learner.profiles import PROFILES

    chosen = PROFILES[profile]
    for column in robot_study(
        seen_objects(dataset, chosen),
        chosen,
        sweep=sweep or chosen.sweep,
        twins=[[name.strip() for name in group.split(",")] for group in twins or []],
        every=every,
        seeds=seeds,
    ):
        # JSON has no NaN, which stands for no sweep to test on.
        print(json.dumps({k: None if v != v else v for k, v in asdict(column).items()}))


def _print_each(
    dataset: Path,
    methods: str,
    per_class: int | None,
    study: Callable[["Features", "MethodSpec"], dict[str, Any]],
) -> None:
    from focal_eval.datasets import read_dataset
    from focal_eval.features import Contents
    from focal_eval.methods import parse_methods

    specs = parse_methods(methods)
    contents = Contents(read_dataset(dataset, per_class=per_class))
    for spec in specs:
        print(json.dumps({"method": spec.name, **study(contents.features(spec.backbone), spec)}))
