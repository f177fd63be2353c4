"""A RetinaNet that two cores can train: most of a ResNet-18, a thin pyramid and one class."""

from torch.nn import GroupNorm
from torchvision.models import resnet18
from torchvision.models.detection import RetinaNet
from torchvision.models.detection.anchor_utils import AnchorGenerator
from torchvision.models.detection.backbone_utils import BackboneWithFPN
from torchvision.models.detection.retinanet import RetinaNetHead
from torchvision.ops import FrozenBatchNorm2d

SIDE_KEY = "longest_side_px"
"""Marks a checkpoint as one of these, and gives the size of picture that it was trained on."""
_CHANNELS = 64
_ANCHORS_PX = ((12, 18, 27), (40, 60, 90), (130, 180, 250))
_ASPECTS = (0.2, 0.5, 1.0, 2.2)


def small_retinanet() -> RetinaNet:
    """It takes pictures at the size that they come in."""
    body = resnet18(norm_layer=FrozenBatchNorm2d)
    backbone = BackboneWithFPN(body, {"layer2": "0", "layer3": "1"}, [128, 256], _CHANNELS)
    anchors = AnchorGenerator(_ANCHORS_PX, (_ASPECTS,) * len(_ANCHORS_PX))
    head = RetinaNetHead(_CHANNELS, anchors.num_anchors_per_location()[0], 1, _group_norm)
    head.regression_head._loss_type = "giou"
    network = RetinaNet(
        backbone,
        1,
        anchor_generator=anchors,
        head=head,
        fg_iou_thresh=0.45,
        bg_iou_thresh=0.35,
    )
    network.transform.resize = lambda image, target=None: (image, target)
    return network


def _group_norm(channels: int) -> GroupNorm:
    return GroupNorm(8, channels)
