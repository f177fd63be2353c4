"""An evaluation's files: JSON, CSV, plots and one page that holds them all."""

import base64
import csv
import json
from collections.abc import Iterable, Sequence
from dataclasses import astuple, fields
from pathlib import Path

import jinja2
from matplotlib.figure import Figure

from focal_eval.methods import ABLATIONS, MethodSpec
from focal_eval.plots import Results, accuracy_curves, bars
from focal_eval.protocol import Protocol, Run
from focal_eval.summary import HEADINGS, Summary, summarise

_SYMBOLS = {"delta": "δ", "p": "P"}


def write_report(
    folder: Path, results: Results, specs: Sequence[MethodSpec], protocol: Protocol, dataset: str
) -> list[Summary]:
    by_field = {
        name: {field.name: [getattr(run, field.name) for run in runs] for field in fields(Run)}
        for name, runs in results.items()
    }
    (folder / "results.json").write_text(json.dumps(by_field) + "\n")
    summaries = [summarise(name, runs) for name, runs in results.items()]
    _write_csv(
        folder / "summary.csv", [one.name for one in fields(Summary)], map(astuple, summaries)
    )
    _write_csv(
        folder / "increments.csv",
        ["method", "seed", "increment", "accuracy", "update_ms"],
        (
            (name, seed, increment, *figures)
            for name, runs in results.items()
            for seed, run in enumerate(runs)
            for increment, figures in enumerate(zip(run.accuracy, run.update_ms, strict=True), 1)
        ),
    )
    pictures = {}
    for name, figure in _figures(results, summaries).items():
        figure.savefig(folder / f"{name}.png", dpi=110)
        pictures[name] = base64.b64encode((folder / f"{name}.png").read_bytes()).decode()
    template = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    page = jinja2.Template(template, autoescape=True).render(
        dataset=dataset,
        protocol=protocol,
        seeds=len(results[specs[0].name]),
        headings=HEADINGS,
        rows=zip(summaries, specs, strict=True),
        pictures=pictures,
    )
    (folder / "report.html").write_text(page, encoding="utf-8", errors="replace")
    return summaries


def _figures(results: Results, summaries: list[Summary]) -> dict[str, Figure]:
    figures = {}
    plain = [one for one in summaries if ":" not in one.method] or summaries
    figures["accuracy"] = accuracy_curves({x.method: results[x.method] for x in plain}, "Accuracy")
    if met := {one.method: one.all_classes_at for one in plain if one.all_classes_at}:
        figures["all_classes"] = bars(met, "Increments to meet every class")
    figures["memory"] = bars({x.method: x.memory_mb for x in plain}, "Memory (MB)", log=True)
    for option in ABLATIONS:
        if varied := {name: runs for name, runs in results.items() if f":{option}=" in name}:
            figures[f"ablation_{option}"] = accuracy_curves(varied, f"Varying {_SYMBOLS[option]}")
    return figures


def _write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
