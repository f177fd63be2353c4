"""A method's runs, reduced over seeds to the figures of the paper's tables."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from focal_eval.protocol import Run


@dataclass(frozen=True)
class Summary:
    """Means over seeds. `all_classes_at` is None unless every seed met every class."""

    method: str
    mean_accuracy: float
    mean_accuracy_sd: float
    final_accuracy: float
    final_accuracy_sd: float
    all_classes_at: float | None
    questions: float
    last_update_ms: float
    memory_mb: float

    def cells(self) -> list[str]:
        """Under HEADINGS."""
        return [
            self.method,
            f"{self.mean_accuracy:.1f} ± {self.mean_accuracy_sd:.1f}",
            f"{self.final_accuracy:.1f} ± {self.final_accuracy_sd:.1f}",
            "not always" if self.all_classes_at is None else f"{self.all_classes_at:.1f}",
            f"{self.questions:.1f}",
            f"{self.last_update_ms:.1f}",
            f"{self.memory_mb:.2f}",
        ]


HEADINGS = ("Method", "Mean %", "Final %", "All classes by", "Questions", "Update ms", "MB")


def summarise(method: str, runs: Sequence[Run]) -> Summary:
    accuracy = np.array([run.accuracy for run in runs])
    met = [run.all_classes_at for run in runs if run.all_classes_at is not None]
    return Summary(
        method,
        float(accuracy.mean()),
        float(accuracy.mean(axis=1).std()),
        float(accuracy[:, -1].mean()),
        float(accuracy[:, -1].std()),
        float(np.mean(met)) if len(met) == len(runs) else None,
        float(np.mean([run.questions for run in runs])),
        float(np.mean([[ms for ms in run.update_ms if ms][-1] for run in runs])),
        float(np.mean([run.memory_bytes for run in runs]) / 1e6),
    )
