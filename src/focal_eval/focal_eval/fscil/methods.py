"""The methods of `focal fscil`, by the names that users type."""

from dataclasses import dataclass, replace

from focal_core.errors import ChoiceError
from focal_eval.fscil.recipe import Recipe

KINDS = ("f2m", "ncm", "finetune", "joint", "gbcl", "focal")
SWITCHES = ("no-noise", "no-fixing", "no-tuning", "no-clamp", "no-norm", "no-whitening")
ABLATIONS = ("f2m", *(f"f2m:{switch}" for switch in SWITCHES), "ncm")


@dataclass(frozen=True)
class Variant:
    """`name` is as typed: a kind, or `f2m` with switches after colons."""

    name: str
    kind: str
    switches: frozenset[str]

    @property
    def is_pretrained(self) -> bool:
        return self.kind == "focal"

    def recipe(self, whole: Recipe) -> Recipe:
        """How its network is trained, given how F2M's is."""
        noise = self.kind == "f2m" and "no-noise" not in self.switches
        return replace(whole, noise=noise, fixing=noise and "no-fixing" not in self.switches)


def parse_variants(text: str) -> list[Variant]:
    """A list with commas between."""
    variants = []
    for name in dict.fromkeys(text.lower().replace(",", " ").split() or [text]):
        kind, *switches = name.split(":")
        if kind not in KINDS:
            raise ChoiceError("method", kind, KINDS)
        valid = SWITCHES if kind == "f2m" else ()
        if unknown := [switch for switch in switches if switch not in valid]:
            raise ChoiceError(f"switch of {kind}", unknown[0], valid)
        variants.append(Variant(name, kind, frozenset(switches)))
    return variants
