"""All that decides a base training, apart from its pictures."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    architecture: str = "resnet20"
    epochs: int = 30
    seed: int = 0
    bound: float = 0.005
    """b: noise and clamp reach this far to either side of a weight."""
    noise: bool = True
    fixing: bool = True
    """Whether the loss has the prototype-fixing term, which is zero without noise."""

    @property
    def name(self) -> str:
        """Of the network that it makes."""
        return "plain" if not self.noise else "f2m" if self.fixing else "no-fixing"
