"""Every method with every seed, in parallel, picking up where an earlier call stopped."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import joblib

import focal_learner
from focal_core.errors import SilenceError, first_line
from focal_core.progress import tracked
from focal_eval.features import Contents, Features
from focal_eval.methods import MethodSpec
from focal_eval.protocol import Protocol, Run, run_protocol

_CONNECT_TIMEOUT_S = 10


def run_grid(
    contents: Contents,
    specs: Sequence[MethodSpec],
    protocol: Protocol,
    *,
    seeds: int,
    folder: Path,
    jobs: int = -1,
    scheduler: str | None = None,
) -> dict[str, list[Run]]:
    """The runs of each method, by seed. Each is kept in `folder` as soon as it is done."""
    folder.mkdir(parents=True, exist_ok=True)
    setting = (contents.fingerprint, protocol, _code_fingerprint())
    paths = {
        (spec, seed): folder
        / f"{_hashed((setting, spec.kind, spec.backbone, spec.options, seed))}.json"
        for spec in specs
        for seed in range(seeds)
    }
    missing = {path: task for task, path in paths.items() if not path.exists()}
    if missing:
        with _backend(scheduler):
            backbones = dict.fromkeys(spec.backbone for spec, _ in missing.values())
            features = {backbone: contents.features(backbone) for backbone in backbones}
            done = joblib.Parallel(
                jobs if len(missing) > 1 else 1, return_as="generator_unordered"
            )(
                joblib.delayed(_run)(path, features[spec.backbone], spec, protocol, seed)
                for path, (spec, seed) in missing.items()
            )
            for path, run in tracked(done, "Runs", total=len(missing)):
                path.with_suffix(".part").write_text(json.dumps(asdict(run)))
                path.with_suffix(".part").replace(path)
    return {
        spec.name: [Run(**json.loads(paths[spec, seed].read_text())) for seed in range(seeds)]
        for spec in specs
    }


def _run(
    path: Path, features: Features, spec: MethodSpec, protocol: Protocol, seed: int
) -> tuple[Path, Run]:
    return path, run_protocol(features, spec, protocol, seed)


@contextmanager
def _backend(scheduler: str | None) -> Iterator[None]:
    if scheduler is None:
        yield
        return
    from distributed import Client

    try:
        client = Client(scheduler, timeout=_CONNECT_TIMEOUT_S)
    except (OSError, ValueError) as error:
        raise SilenceError(f"no Dask scheduler at {scheduler}: {first_line(error)}") from None
    with client, joblib.parallel_config("dask"):
        yield


def _code_fingerprint() -> str:
    """A researcher who edits a method must not be handed the runs of the old one."""
    packages = (Path(focal_learner.__file__).parent, Path(__file__).parent)
    return _hashed([file.read_bytes() for one in packages for file in sorted(one.rglob("*.py"))])


def _hashed(value: object) -> str:
    return hashlib.blake2b(repr(value).encode(), digest_size=12).hexdigest()
