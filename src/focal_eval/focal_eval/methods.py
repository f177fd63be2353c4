"""The methods that can be evaluated, by the names that users type."""

import dataclasses
import importlib
from dataclasses import dataclass
from typing import Any

import numpy as np

from focal_core.errors import ChoiceError
from focal_core.poses import unit
from focal_core.settings import read_settings, setting
from focal_eval.features import Features
from focal_learner.acquisition import PAPER_DELTA
from focal_learner.method import Method
from focal_learner.mixture import PAPER_P
from focal_perception.backbones import DINOV2, RESNET18, Backbone

# Imported only when run, since most need torch and the default does not.
_CLASSES = {
    "focal": "focal_learner.closed_form.ClosedFormGbcl",
    "gbcl": "focal_learner.gbcl.Gbcl",
    "gbcl-random": "focal_eval.baselines.gbcl_random.RandomGbcl",
    "flb": "focal_eval.baselines.linear.BatchLearning",
    "ft": "focal_eval.baselines.linear.FineTuning",
    "lwf": "focal_eval.baselines.linear.LearningWithoutForgetting",
    "ewc": "focal_eval.baselines.linear.ElasticWeightConsolidation",
    "cwr": "focal_eval.baselines.linear.CopyWeightsWithReinit",
    "icarl": "focal_eval.baselines.centroids.Icarl",
    "ncm": "focal_eval.baselines.centroids.NearestClassMean",
    "cbcl": "focal_eval.baselines.centroids.CentroidBasedConceptLearning",
    "slda": "focal_eval.baselines.slda.StreamingLda",
}
BACKBONES = {backbone.model: backbone for backbone in (RESNET18, DINOV2)}
ABLATIONS = {"delta": (0.0, 0.3, 0.5, 0.7, 1.0), "p": (0.0, 0.15, 0.2, 0.5, 0.7)}
_RESNET_LENGTH = 27.0
"""About the length of ResNet-18's features, for which the paper's methods are set."""


@dataclass(frozen=True)
class _NoOptions:
    pass


@dataclass(frozen=True)
class _GbclOptions:
    delta: float = setting(PAPER_DELTA, "The weight of entropy in equation 5", limits=(0, 1))
    p: float = setting(
        PAPER_P, "The similarity that a view needs to join a component", limits=(0, 1)
    )


@dataclass(frozen=True)
class _CbclOptions:
    k: int = setting(1, "How many centroids vote", limits=(1, 1000))


_OPTIONS: dict[str, type[Any]] = {
    "gbcl": _GbclOptions,
    "gbcl-random": _GbclOptions,
    "cbcl": _CbclOptions,
}


@dataclass(frozen=True)
class MethodSpec:
    """`name` is as typed: `kind[:option=value][@backbone]`."""

    name: str
    kind: str
    backbone: Backbone
    options: tuple[tuple[str, float], ...] = ()

    def make(self, seed: int) -> Method:
        module, _, class_name = _CLASSES[self.kind].rpartition(".")
        seeded = {} if self.kind == "focal" else {"seed": seed}
        return getattr(importlib.import_module(module), class_name)(**seeded, **dict(self.options))

    def scaled(self, features: Features) -> Features:
        """Another backbone's features, at the length of those that the method was made for."""
        if self.backbone == _own_backbone(self.kind):
            return features
        length = np.float32(1 if self.kind == "focal" else _RESNET_LENGTH)
        return dataclasses.replace(features, rows=length * unit(features.rows))


def parse_methods(text: str, *, backbone: str | None = None) -> list[MethodSpec]:
    """A list with commas between; "all" stands for every method."""
    typed = [name for part in text.lower().split(",") if (name := part.strip())]
    names = [one for name in typed for one in (_CLASSES if name == "all" else [name])]
    if not names:
        raise ChoiceError("method", text, _CLASSES)
    return [_parse(name, backbone) for name in dict.fromkeys(names)]


def ablation_names() -> list[str]:
    return [f"gbcl:{option}={value:g}" for option, values in ABLATIONS.items() for value in values]


def _parse(name: str, default_backbone: str | None) -> MethodSpec:
    head, _, backbone = name.partition("@")
    kind, *settings = head.split(":")
    if kind not in _CLASSES:
        raise ChoiceError("method", kind, _CLASSES)
    backbone = backbone or default_backbone or _own_backbone(kind).model
    if backbone not in BACKBONES:
        raise ChoiceError("backbone", backbone, BACKBONES)
    options = read_settings(
        _OPTIONS.get(kind, _NoOptions), dict(x.partition("=")[::2] for x in settings)
    )
    return MethodSpec(name, kind, BACKBONES[backbone], tuple(dataclasses.asdict(options).items()))


def _own_backbone(kind: str) -> Backbone:
    return DINOV2 if kind == "focal" else RESNET18
