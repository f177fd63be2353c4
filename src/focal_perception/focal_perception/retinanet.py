"""torchvision's RetinaNet as a class-agnostic detector."""

from pathlib import Path

import torch
from torchvision.models import resnet50
from torchvision.models.detection import RetinaNet, RetinaNet_ResNet50_FPN_Weights
from torchvision.models.detection.backbone_utils import BackboneWithFPN
from torchvision.ops import FrozenBatchNorm2d
from torchvision.ops.feature_pyramid_network import LastLevelP6P7

from focal_core.arrays import Array, Picture
from focal_core.errors import ModelError, first_line
from focal_perception.detections import object_boxes, scaled
from focal_perception.models import weights_path
from focal_perception.small_retinanet import SIDE_KEY, small_retinanet

_COCO_NAMES = RetinaNet_ResNet50_FPN_Weights.COCO_V1.meta["categories"]
_ANCHORS = 9


class RetinaNetDetector:
    """With the COCO weights, or a checkpoint: one of `focal train-detector`, or the state
    dictionary of a `retinanet_resnet50_fpn`.
    """

    def __init__(self, checkpoint: Path | None = None, *, min_score: float) -> None:
        path = checkpoint or weights_path("retinanet")
        try:
            state = torch.load(path, map_location="cpu", weights_only=True)
        except Exception as error:  # Unpickling fails in many ways.
            raise ModelError(f"cannot read the checkpoint {path}: {first_line(error)}") from None
        try:
            self._side_px = int(state.pop(SIDE_KEY, 0))
            classes = len(state["head.classification_head.cls_logits.bias"]) // _ANCHORS
            self._network = (
                small_retinanet(min_score=min_score)
                if self._side_px
                else _large(classes, min_score, eps=1e-5 if checkpoint else 0.0)
            )
            self._network.load_state_dict(state)
        except (AttributeError, KeyError, IndexError, TypeError, RuntimeError):
            raise ModelError(
                f"{path} is not a retinanet_resnet50_fpn state dictionary, "
                "nor a checkpoint of focal train-detector"
            ) from None
        self._network.eval()
        self._names = _COCO_NAMES if classes == len(_COCO_NAMES) else ["object"] * classes

    @torch.inference_mode()
    def detect(self, picture: Picture) -> list[Array]:
        shown = scaled(picture, self._side_px) if self._side_px else picture
        (found,) = self._network([torch.tensor(shown).permute(2, 0, 1) / 255])
        boxes = found["boxes"] * (max(picture.shape[:2]) / max(shown.shape[:2]))
        names = [self._names[label] for label in found["labels"].tolist()]
        return object_boxes(boxes, found["scores"], names)


def _large(classes: int, min_score: float, *, eps: float) -> RetinaNet:
    # torchvision's builder freezes batch norm only when it also downloads weights. Its COCO
    # weights were trained with an eps of zero.
    body = resnet50(norm_layer=lambda channels: FrozenBatchNorm2d(channels, eps))
    layers = {"layer2": "0", "layer3": "1", "layer4": "2"}
    backbone = BackboneWithFPN(body, layers, [512, 1024, 2048], 256, LastLevelP6P7(256, 256))
    return RetinaNet(backbone, classes, score_thresh=min_score)
