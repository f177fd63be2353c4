"""torchvision's RetinaNet as a class-agnostic detector."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torchvision.models import resnet50
from torchvision.models.detection import RetinaNet, RetinaNet_ResNet50_FPN_Weights
from torchvision.models.detection.backbone_utils import BackboneWithFPN
from torchvision.ops import FrozenBatchNorm2d
from torchvision.ops.feature_pyramid_network import LastLevelP6P7

from focal_core.arrays import Array, Picture
from focal_core.errors import ModelError, first_line
from focal_perception.detections import NOT_OBJECTS, object_boxes, scaled
from focal_perception.inference.blueprint import Blueprint
from focal_perception.inference.choice import runner_for
from focal_perception.models import weights_path
from focal_perception.small_retinanet import SIDE_KEY, small_retinanet

_COCO_NAMES = RetinaNet_ResNet50_FPN_Weights.COCO_V1.meta["categories"]
_ANCHORS = 9
_CLASS_BIAS = "head.classification_head.cls_logits.bias"
_NEVER = -100.0
_SHORTEST_SIDE_PX = 800
"""torchvision's."""
_MOST_ENLARGED = 1.5
"""Enough to bring a mug across the table, in Pepper's 320x240, up to the smallest anchors."""


class RetinaNetDetector:
    """With the COCO weights, or a checkpoint: one of `focal train-detector`, or the state
    dictionary of a `retinanet_resnet50_fpn`. Unless `tuned`, that runs at torchvision's size.
    """

    def __init__(
        self, checkpoint: Path | None = None, *, min_score: float, tuned: bool = True
    ) -> None:
        self._min_score, self._tuned = min_score, tuned
        path = checkpoint or weights_path("retinanet")
        # torchvision's COCO weights were trained with an eps of zero.
        self._network, self._side_px = _read(path, eps=1e-5 if checkpoint else 0.0)
        name, example = f"retinanet {bool(checkpoint)}", np.zeros((3, 256, 320), np.float32)
        blueprint = Blueprint(name, path, lambda: _Dense(self._network), example, (1, 2))
        self._run = runner_for(blueprint, tuned=tuned)

    @torch.inference_mode()
    def detect(self, picture: Picture) -> list[Array]:
        network = self._network
        shown = scaled(picture, self._side_px) if self._side_px else picture
        if self._tuned:
            enlarged_px = round(_MOST_ENLARGED * min(shown.shape[:2]))
            network.transform.min_size = (min(_SHORTEST_SIDE_PX, enlarged_px),)
        images, _ = network.transform([torch.tensor(shown).permute(2, 0, 1) / 255])
        # The boxes are worked out here, since bfloat16 cannot hold their coordinates.
        logits, offsets, *levels = map(torch.from_numpy, self._run(images.tensors.numpy())[0])
        (anchors,), scores = network.anchor_generator(images, levels), logits.sigmoid()
        sure = scores > self._min_score
        boxes = network.box_coder.decode_single(offsets[sure], anchors[sure]).numpy()
        scale = np.divide(picture.shape[:2], images.image_sizes[0])[::-1]
        return object_boxes(boxes * np.tile(scale, 2), scores[sure].numpy(), picture)


class _Dense(nn.Module):
    """Each anchor's best logit and its offsets, and a channel of each level to show its size."""

    def __init__(self, network: RetinaNet) -> None:
        super().__init__()
        self.backbone, self.head = network.backbone, network.head

    def forward(self, pixels: Tensor) -> tuple[Tensor, ...]:
        levels = list(self.backbone(pixels).values())
        found = self.head(levels)
        sizes = [level[:, :1] for level in levels]
        return found["cls_logits"].amax(dim=-1), found["bbox_regression"], *sizes


def _read(path: Path, *, eps: float) -> tuple[RetinaNet, int]:
    """The network, blind to what is no object, and the side that a small one was trained at."""
    try:
        state = torch.load(path, map_location="cpu", weights_only=True)
    except Exception as error:  # Unpickling fails in many ways.
        raise ModelError(f"cannot read the checkpoint {path}: {first_line(error)}") from None
    try:
        side_px = int(state.pop(SIDE_KEY, 0))
        classes = len(state[_CLASS_BIAS]) // _ANCHORS
        if classes == len(_COCO_NAMES) and not side_px:
            unwanted = [_COCO_NAMES.index(name) for name in NOT_OBJECTS]
            state[_CLASS_BIAS].view(_ANCHORS, classes)[:, unwanted] = _NEVER
        network = small_retinanet() if side_px else large_retinanet(classes, eps=eps)
        network.load_state_dict(state)
    except (AttributeError, KeyError, IndexError, TypeError, RuntimeError):
        raise ModelError(
            f"{path} is not a retinanet_resnet50_fpn state dictionary, "
            "nor a checkpoint of focal train-detector"
        ) from None
    return network.eval(), side_px


def large_retinanet(classes: int = len(_COCO_NAMES), *, eps: float = 1e-5) -> RetinaNet:
    """torchvision's own builder freezes batch norm only when it also downloads weights."""
    body = resnet50(norm_layer=lambda channels: FrozenBatchNorm2d(channels, eps))
    layers = {"layer2": "0", "layer3": "1", "layer4": "2"}
    backbone = BackboneWithFPN(body, layers, [512, 1024, 2048], 256, LastLevelP6P7(256, 256))
    return RetinaNet(backbone, classes)
