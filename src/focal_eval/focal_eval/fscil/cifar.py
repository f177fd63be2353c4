"""CIFAR-100 as torchvision stores it: pickles, read here without running anything in them."""

import pickle
import re
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from focal_core.errors import InputError, first_line
from focal_core.progress import tracked
from focal_eval.feature_cache import digest_of

_SPLITS = ("train", "test")


class _Inert:
    """Stands in for each of NumPy's constructors, and only keeps the state that it is given."""

    def __init__(self, *arguments: object) -> None:
        self.state: Any = None

    def __setstate__(self, state: object) -> None:
        self.state = state


class _DataUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == ("_codecs", "encode"):
            # How Python 3 writes bytes in the protocol of Python 2.
            return lambda text, _: text
        if module.partition(".")[0] == "numpy" and name in ("_reconstruct", "ndarray", "dtype"):
            return _Inert
        raise pickle.UnpicklingError(f"it would run {module}.{name}")


def as_class_folders(root: Path, scratch: Path) -> Path:
    """`root` itself, unless it holds the pickles: those are unpacked once, under `scratch`."""
    source = next((x for x in (root, root / "cifar-100-python") if (x / "meta").is_file()), None)
    if source is None:
        return root
    folder = scratch / "-".join(["cifar100", *(digest_of(source / x).hex()[:8] for x in _SPLITS)])
    if not folder.exists():
        part = folder.with_suffix(".part")
        for split in _SPLITS:
            for number, (name, picture) in enumerate(tracked(_read(source, split), "Unpacking")):
                (part / split / name).mkdir(parents=True, exist_ok=True)
                Image.fromarray(picture).save(part / split / name / f"{number:05}.png")
        part.rename(folder)
    return folder


def _read(source: Path, split: str) -> list[tuple[str, Any]]:
    """Each picture, after the name of its class."""
    try:
        names = [re.sub(r"\W", "_", name) for name in _load(source / "meta")["fine_label_names"]]
        batch = _load(source / split)
        data = batch["data"].state[-1]
        pixels = np.frombuffer(data.encode("latin1") if isinstance(data, str) else data, np.uint8)
        pictures = pixels.reshape(-1, 3, 32, 32).transpose(0, 2, 3, 1)
        return [(names[n], one) for n, one in zip(batch["fine_labels"], pictures, strict=True)]
    except Exception as error:  # A damaged pickle can raise nearly anything.
        raise InputError(f"cannot read {source} as CIFAR-100: {first_line(error)}") from None


def _load(path: Path) -> Any:
    with path.open("rb") as file:
        return _DataUnpickler(file, encoding="latin1").load()
