"""The files and tables of `focal fscil`."""

import csv
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, astuple, fields
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from rich import box
from rich.table import Table

from focal_eval.fscil.curriculum import Plan
from focal_eval.fscil.flatness import Flatness
from focal_eval.fscil.methods import Variant
from focal_eval.fscil.scoring import Run

Results = Mapping[Variant, Sequence[Run]]

PUBLISHED_PLAN = Plan(base=60, ways=5, shots=5, steps=8)
PUBLISHED = {
    "F2M, published on CIFAR-100": (64.71, 62.05, 59.01, 55.58, 52.55, 49.92, 48.08, 46.28, 44.67),
    "TOPIC, published on CIFAR-100": (64.1, 55.88, 47.07, 45.16, 40.11, 36.38, 33.96, 31.55, 29.37),
}
_FIGURES = [field.name for field in fields(Run)]
_FROM_SCRATCH, _PRETRAINED = "Trained from scratch", "Pretrained features"


def write_results(folder: Path, results: Results, plan: Plan) -> None:
    by_figure = {
        variant.name: {figure: [getattr(run, figure) for run in runs] for figure in _FIGURES}
        for variant, runs in results.items()
    }
    (folder / "results.json").write_text(json.dumps(by_figure) + "\n")
    with (folder / "steps.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["method", "seed", "step", "classes", *_FIGURES])
        writer.writerows(
            (variant.name, seed, step, *row)
            for variant, runs in results.items()
            for seed, run in enumerate(runs)
            for step, row in enumerate(zip(plan.class_counts, *astuple(run), strict=True))
        )
    _curves(results, plan).savefig(folder / "accuracy.png", dpi=110)


def accuracy_tables(results: Results, plan: Plan) -> list[Table]:
    """Means over seeds at each number of classes, then the parts and spread of the last."""
    tables = []
    for title, group in _groups(results).items():
        table = _table(title, "Classes", *map(str, plan.class_counts), "±", "Base", "New")
        for name, runs in group.items():
            accuracy = np.array([run.accuracy for run in runs])
            parts = np.mean(np.array([astuple(run) for run in runs], float)[:, 1:, -1], axis=0)
            row = (*accuracy.mean(axis=0), accuracy[:, -1].std(), *parts)
            table.add_row(name, *(f"{figure:.1f}" for figure in row))
        for name, published in _published(title, plan).items():
            table.add_row(name, *(f"{figure:.1f}" for figure in published))
        tables.append(table)
    return tables


def write_flatness(folder: Path, measured: Mapping[str, Flatness]) -> None:
    text = json.dumps({name: asdict(one) for name, one in measured.items()})
    (folder / "flatness.json").write_text(text + "\n")


def flatness_table(measured: Mapping[str, Flatness]) -> Table:
    table = _table("Flatness", "Network", "Loss", "Under noise", "Indicator", "Variance")
    for name, one in measured.items():
        table.add_row(name, *(f"{figure:.3g}" for figure in astuple(one)))
    return table


def _table(title: str, *headings: str) -> Table:
    return Table(*headings, title=title, title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False)


def _groups(results: Results) -> dict[str, dict[str, Sequence[Run]]]:
    """A pretrained network has seen far more than the protocol allows, so it stands apart."""
    groups: dict[str, dict[str, Sequence[Run]]] = {_FROM_SCRATCH: {}, _PRETRAINED: {}}
    for variant, runs in results.items():
        groups[_PRETRAINED if variant.is_pretrained else _FROM_SCRATCH][variant.name] = runs
    return {title: group for title, group in groups.items() if group}


def _published(title: str, plan: Plan) -> Mapping[str, Sequence[float]]:
    return PUBLISHED if (title, plan) == (_FROM_SCRATCH, PUBLISHED_PLAN) else {}


def _curves(results: Results, plan: Plan) -> Figure:
    groups = _groups(results)
    figure = Figure((6 * len(groups), 5), layout="constrained")
    (panels,) = figure.subplots(1, len(groups), squeeze=False)
    for axes, (title, group) in zip(panels, groups.items(), strict=True):
        for name, runs in group.items():
            accuracy = np.array([run.accuracy for run in runs])
            axes.errorbar(plan.class_counts, accuracy.mean(0), accuracy.std(0), label=name)
        for (name, row), style in zip(_published(title, plan).items(), ("--", ":"), strict=False):
            axes.plot(plan.class_counts, row, style, color="black", label=name)
        axes.set(title=title, xlabel="Classes", ylabel="Accuracy (%)", xticks=plan.class_counts)
        axes.grid(alpha=0.3)
        axes.legend(frameon=False)
    return figure
