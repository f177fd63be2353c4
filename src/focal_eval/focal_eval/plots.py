"""The paper's figures."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure

from focal_eval.protocol import Run

Results = Mapping[str, Sequence[Run]]
_COLOURS = colormaps["tab10"](range(10))


def accuracy_curves(results: Results, title: str) -> Figure:
    """The mean and deviation over seeds, with the mean over increments in the legend."""
    figure = Figure((8, 4.5), layout="constrained")
    axes = figure.subplots()
    for number, (name, runs) in enumerate(results.items()):
        accuracy = np.array([run.accuracy for run in runs])
        mean, deviation = accuracy.mean(axis=0), accuracy.std(axis=0)
        increments = np.arange(1, len(mean) + 1)
        colour, style = _COLOURS[number % 10], ("-", "--", ":")[number // 10 % 3]
        axes.plot(increments, mean, style, color=colour, label=f"{name} ({mean.mean():.1f})")
        axes.fill_between(increments, mean - deviation, mean + deviation, color=colour, alpha=0.1)
    axes.set(title=title, xlabel="Increment", ylabel="Accuracy (%)", ylim=(0, 101))
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right upper", frameon=False)
    return figure


def bars(values: Mapping[str, float], label: str, *, log: bool = False) -> Figure:
    figure = Figure((8, 1.0 + 0.3 * len(values)), layout="constrained")
    axes = figure.subplots()
    axes.bar_label(axes.barh(list(values), list(values.values()), log=log), fmt="%.3g", padding=3)
    axes.set(xlabel=label)
    axes.invert_yaxis()
    axes.margins(x=0.1)
    return figure
