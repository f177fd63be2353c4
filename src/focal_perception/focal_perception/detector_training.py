"""Fitting the small RetinaNet to pictures with boxes."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np
import torch
from safetensors.torch import load_file

from focal_core.arrays import Array, Picture
from focal_core.boxes import covered
from focal_core.errors import InputError
from focal_core.progress import tracked
from focal_perception.detections import scaled
from focal_perception.models import weights_path
from focal_perception.small_retinanet import SIDE_KEY, small_retinanet

_BATCH = 6
_WINDOW = (0.6, 0.4)
"""Width and height, of the longest side. Most of a picture is bare, so training sees windows."""
_ON_AN_OBJECT = 0.85
_LEARNING_RATE = 1.2e-3
_PRETRAINED_SHARE = 0.15
_FROZEN = ("conv1", "layer1")


@dataclass(frozen=True, eq=False)
class Boxed:
    picture: Picture
    boxes: Array
    """n x 4."""


def train_detector(
    examples: Iterable[Boxed], *, steps: int, side_px: int, seed: int
) -> dict[str, torch.Tensor]:
    """A checkpoint. The network starts from ImageNet's ResNet-18, and trains on CUDA if it can."""
    pretrained = load_file(weights_path("resnet18"))
    data = [
        Boxed(scaled(one.picture, side_px), one.boxes * side_px / max(one.picture.shape[:2]))
        for one in examples
    ]
    if not any(len(one.boxes) for one in data):
        raise InputError("there is no box to train on")
    torch.manual_seed(seed)
    random, device = np.random.default_rng(seed), "cuda" if torch.cuda.is_available() else "cpu"
    network = small_retinanet()
    body = network.backbone.body
    body.load_state_dict({name: pretrained[name] for name in body.state_dict()})
    for name in _FROZEN:
        body[name].requires_grad_(False)
    network.to(device, memory_format=torch.channels_last)
    fresh = [*network.backbone.fpn.parameters(), *network.head.parameters()]
    groups = [{"params": fresh}, {"params": [x for x in body.parameters() if x.requires_grad]}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.02, fused=True)
    rates = [_LEARNING_RATE, _PRETRAINED_SHARE * _LEARNING_RATE]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rates, steps + 30, pct_start=0.08)
    size = tuple(32 * max(2, round(share * side_px / 32)) for share in _WINDOW)
    for _ in tracked(range(steps), "Training"):
        windows = [_window(data[i], size, random) for i in random.integers(len(data), size=_BATCH)]
        pictures = [torch.from_numpy(x.picture).to(device).permute(2, 0, 1) for x in windows]
        targets = [
            {
                "boxes": torch.tensor(one.boxes, dtype=torch.float32, device=device),
                "labels": torch.zeros(len(one.boxes), dtype=torch.int64, device=device),
            }
            for one in windows
        ]
        optimiser.zero_grad()
        torch.stack(list(network(pictures, targets).values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimiser.step()
        schedule.step()
    return {**network.cpu().state_dict(), SIDE_KEY: torch.tensor(side_px)}


def _window(example: Boxed, size: tuple[int, ...], random: np.random.Generator) -> Boxed:
    """Stretched, mirrored and recoloured at random, with pixels from 0 to 1."""
    height, width = example.picture.shape[:2]
    centre = random.uniform((0, 0), (width, height))
    if len(example.boxes) and random.random() < _ON_AN_OBJECT:
        centre = example.boxes[random.integers(len(example.boxes))].reshape(2, 2).mean(axis=0)
        centre = centre + random.uniform(-0.25, 0.25, 2) * size
    scale = np.exp(random.uniform(-0.3, 0.3) + random.uniform(-0.15, 0.15, 2))
    scale[0] *= random.choice([-1, 1])
    shift = np.divide(size, 2) - scale * centre
    # OpenCV measures from the centres of pixels, and boxes from their edges.
    warp = np.column_stack([np.diag(scale), shift + (scale - 1) / 2])
    picture = cv2.warpAffine(example.picture, warp, size, borderValue=(128, 128, 128))
    mixing = np.eye(3)[random.permutation(3)] * random.uniform(0.7, 1.25, 3)
    picture = (picture / 255) ** random.uniform(0.7, 1.4) @ mixing
    boxes = np.sort(example.boxes.reshape(-1, 2, 2) * scale + shift, axis=1).reshape(-1, 4)
    shown = covered(list(boxes), [np.array([0, 0, *size])])[:, 0] > 0.3
    boxes = boxes[shown].clip(0, size * 2)
    return Boxed(picture.clip(0, 1).astype("f4"), boxes[np.all(boxes[:, 2:] - boxes[:, :2] > 1, 1)])
