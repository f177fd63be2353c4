"""DETR-R50, trained on COCO, as a class-agnostic detector."""

from typing import Any

import torch
from timm.data import IMAGENET_DEFAULT_MEAN, IMAGENET_DEFAULT_STD
from torchvision.ops import box_convert, clip_boxes_to_image
from torchvision.transforms.functional import normalize
from transformers import DetrForObjectDetection
from transformers.utils import logging

from focal_core.arrays import Array, Picture
from focal_perception.detections import object_boxes, scaled
from focal_perception.models import damaged, weights_path

_LONGEST_SIDE_PX = 640


class DetrDetector:
    def __init__(self, *, min_score: float) -> None:
        self._min_score = min_score
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        path = weights_path("detr")
        try:
            self._network: Any = DetrForObjectDetection.from_pretrained(
                path.parent, local_files_only=True
            )
        except Exception as error:  # safetensors and transformers share no error class.
            raise damaged("detr", error) from None

    @torch.inference_mode()
    def detect(self, picture: Picture) -> list[Array]:
        height, width = picture.shape[:2]
        pixels = torch.tensor(scaled(picture, _LONGEST_SIDE_PX)).permute(2, 0, 1) / 255
        pixels = normalize(pixels, IMAGENET_DEFAULT_MEAN, IMAGENET_DEFAULT_STD)
        found = self._network(pixel_values=pixels[None])
        # The last class is "nothing".
        scores, labels = found.logits[0].softmax(dim=-1)[:, :-1].max(dim=-1)
        sure = scores > self._min_score
        boxes = box_convert(found.pred_boxes[0][sure], "cxcywh", "xyxy")
        boxes = clip_boxes_to_image(boxes * torch.tensor([width, height] * 2), (height, width))
        names = [self._network.config.id2label[label] for label in labels[sure].tolist()]
        return object_boxes(boxes, scores[sure], names)
