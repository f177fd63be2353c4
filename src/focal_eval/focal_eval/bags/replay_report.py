"""The results of a replay, on disk."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from focal_eval.bags.replay import Replayed

_WINDOW = 10


def write_replay(folder: Path, rounds: Sequence[Replayed], *, cut: bool) -> str:
    """Returns a summary in one line."""
    named, right = sum(one.named for one in rounds), sum(one.right for one in rounds)
    accuracy = round(100 * right / named, 1) if named else None
    results = {"rounds": list(map(asdict, rounds)), "accuracy": accuracy, "cut": cut}
    (folder / "results.json").write_text(json.dumps(results, indent=1) + "\n")
    _curves(rounds).savefig(folder / "replay.png", dpi=120)
    return (
        f"rounds: {len(rounds)}, questions: {sum(len(one.questions) for one in rounds)}, "
        f"objects found: {sum(one.found for one in rounds)} "
        f"of {sum(one.on_table for one in rounds)}, "
        f"named rightly at a glance: {right} of {named}"
    )


def _curves(rounds: Sequence[Replayed]) -> Figure:
    figure = Figure((8, 6), layout="constrained")
    above, below = figure.subplots(2, sharex=True)
    numbers = np.arange(1, len(rounds) + 1)
    right, named = np.cumsum([[0, 0], *([one.right, one.named] for one in rounds)], axis=0).T
    before = (numbers - _WINDOW).clip(0)
    with np.errstate(invalid="ignore"):
        above.plot(numbers, 100 * right[1:] / named[1:], ".-", label="all rounds so far")
        recent = (right[1:] - right[before]) / (named[1:] - named[before])
    above.plot(numbers, 100 * recent, "x:", label=f"the last {_WINDOW}")
    above.set(ylabel="Right at a glance (%)", ylim=(-2, 102))
    below.plot(numbers, np.cumsum([len(one.questions) for one in rounds]), ".-", label="questions")
    below.plot(numbers, np.cumsum([one.sweeps for one in rounds]), "x:", label="sweeps")
    below.set(xlabel="Round", ylabel="So far")
    below.xaxis.get_major_locator().set_params(integer=True)
    for axes in (above, below):
        axes.grid(alpha=0.3)
        axes.legend(frameon=False)
    return figure
