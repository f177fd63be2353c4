"""python -m focal_sim.grouping_training OUT [--objects DIR]"""

from collections import defaultdict
from pathlib import Path

import numpy as np
import typer
from safetensors.numpy import save_file

from focal_core.progress import tracked
from focal_sim.catalogue import load_objects
from focal_sim.grouping_training.examples import example_of, shoot
from focal_sim.grouping_training.fitting import fit_links, fit_pairs
from focal_sim.grouping_training.solids import Solid
from focal_sim.household import household_objects


def main(out: Path, objects: Path | None = None, tables: int = 6000, steps: int = 18000) -> None:
    """Train on the built-in objects, and on the meshes of a folder as `focal sim` takes it."""
    solids = defaultdict(list)
    for thing in household_objects() + (load_objects(objects) if objects else []):
        solids[thing.label].append(Solid.of(thing))
    shots = (
        shoot(solids, np.random.default_rng(seed), puzzles=3 * seed >= 2 * tables)
        for seed in tracked(range(tables), "Drawing")
    )
    examples = list(filter(None, map(example_of, shots)))
    shuffled = [examples[i] for i in np.random.default_rng(0).permutation(len(examples))]
    weights = fit_links(shuffled, steps=steps)
    weights |= fit_pairs(examples[2 * len(examples) // 3 :], weights)
    save_file({name: value.astype(np.float16) for name, value in weights.items()}, out)


if __name__ == "__main__":
    typer.run(main)
