"""`focal bench`."""

import json
import sys
import tempfile
from collections import defaultdict
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from focal_bringup.commands.options import JsonOption
from focal_core.errors import ChoiceError
from focal_learner.profiles import PROFILES

_INTERFACES = {
    "python": "focal_bringup.bench.python",
    "commands": "focal_bringup.bench.commands",
    "page": "focal_bringup.bench.page",
    "nodes": "focal_bringup.ros.bench_nodes",
}


def bench(
    only: Annotated[
        str, typer.Option(metavar="A,B", help="The interfaces; nodes includes replay.")
    ] = ",".join(_INTERFACES),
    lessons: Annotated[
        int, typer.Option(min=20, max=2400, help="In the memory, at the usual size.")
    ] = 240,
    large: Annotated[bool, typer.Option(help="Also time ten times the usual size.")] = True,
    as_json: JsonOption = False,
) -> None:
    """Time each feature through each interface, in both profiles. It takes about ten minutes."""
    from focal_bringup.bench.workload import Workload

    names = list(dict.fromkeys(name.strip() for name in only.split(",")))
    for name in set(names) - set(_INTERFACES):
        raise ChoiceError("interface", name, _INTERFACES)
    if "nodes" in names and not find_spec("rclpy"):
        print("focal: without ROS 2, the nodes and replay are not timed", file=sys.stderr)
        names.remove("nodes")
    results: dict[str, dict[str, float]] = defaultdict(dict)
    for scale in (1, 10) if large else (1,):
        for profile in (PROFILES["paper"], PROFILES["default"]):
            with tempfile.TemporaryDirectory(prefix="focal-") as folder:
                work = Workload(profile, Path(folder), lessons, scale)
                for name in names:
                    print(f"timing {name}: {profile.name}, {scale}x", file=sys.stderr)
                    for row, ms in import_module(_INTERFACES[name]).rows(work):
                        results[row + "_x10" * (scale > 1)][f"{profile.name}_ms"] = round(ms, 1)
    print(json.dumps(results) if as_json else _table(results))


def _table(results: dict[str, dict[str, float]]) -> str:
    def cells(row: dict[str, float]) -> list[str]:
        paper, default = row["paper_ms"], row["default_ms"]
        return [f"{paper:,.0f}", f"{default:,.0f}", f"{paper / default:.1f}"]

    lines = [["ms", "paper", "default", "ratio", "paper x10", "default x10", "ratio"]]
    for name, row in results.items():
        if not name.endswith("_x10"):
            larger = results.get(f"{name}_x10")
            lines.append([name, *cells(row), *(cells(larger) if larger else [])])
    return "\n".join(f"{name:22}{''.join(f'{x:>12}' for x in rest)}" for name, *rest in lines)
