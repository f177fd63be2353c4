"""What a simulated and a replayed round both report."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RoundSummary:
    """The fields are described in docs/simulator.md."""

    on_table: int
    found: int
    sweeps: int
    views: int
    label: str | None
    seconds: float
    false_objects: int
