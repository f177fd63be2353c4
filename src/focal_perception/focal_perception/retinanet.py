"""torchvision's RetinaNet-R50 as a class-agnostic detector."""

from pathlib import Path

import torch
from torchvision.models import resnet50
from torchvision.models.detection import RetinaNet, RetinaNet_ResNet50_FPN_Weights
from torchvision.models.detection.backbone_utils import BackboneWithFPN
from torchvision.ops import FrozenBatchNorm2d, nms
from torchvision.ops.feature_pyramid_network import LastLevelP6P7

from focal_core.arrays import Array, Picture
from focal_core.errors import ModelError, first_line
from focal_perception.models import weights_path

_COCO_NAMES = RetinaNet_ResNet50_FPN_Weights.COCO_V1.meta["categories"]
_NOT_OBJECTS = ("person", "dining table", "chair", "couch", "bed", "bench")
_ANCHORS = 9


class RetinaNetDetector:
    """With the COCO weights, or a checkpoint: a `retinanet_resnet50_fpn` state dictionary."""

    def __init__(self, checkpoint: Path | None = None, *, min_score: float) -> None:
        path = checkpoint or weights_path("retinanet")
        try:
            state = torch.load(path, map_location="cpu", weights_only=True)
        except Exception as error:  # Unpickling fails in many ways.
            raise ModelError(f"cannot read the checkpoint {path}: {first_line(error)}") from None
        try:
            classes = len(state["head.classification_head.cls_logits.bias"]) // _ANCHORS
            self._network = _architecture(classes, min_score, eps=1e-5 if checkpoint else 0.0)
            self._network.load_state_dict(state)
        except (KeyError, IndexError, TypeError, RuntimeError):
            raise ModelError(f"{path} is not a retinanet_resnet50_fpn state dictionary") from None
        self._network.eval()
        is_coco = classes == len(_COCO_NAMES)
        self._dropped = torch.tensor([_COCO_NAMES.index(name) for name in _NOT_OBJECTS if is_coco])

    @torch.inference_mode()
    def detect(self, picture: Picture) -> list[Array]:
        (found,) = self._network([torch.tensor(picture).permute(2, 0, 1) / 255])
        wanted = ~torch.isin(found["labels"], self._dropped)
        boxes = found["boxes"][wanted]
        # The network suppresses overlaps only within a class.
        return list(boxes[nms(boxes, found["scores"][wanted], 0.5)].double().numpy())


def _architecture(classes: int, min_score: float, *, eps: float) -> RetinaNet:
    # torchvision's builder freezes batch norm only when it also downloads weights. Its COCO
    # weights were trained with an eps of zero.
    body = resnet50(norm_layer=lambda channels: FrozenBatchNorm2d(channels, eps))
    layers = {"layer2": "0", "layer3": "1", "layer4": "2"}
    backbone = BackboneWithFPN(body, layers, [512, 1024, 2048], 256, LastLevelP6P7(256, 256))
    return RetinaNet(backbone, classes, score_thresh=min_score)
