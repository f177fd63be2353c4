"""DETR-R50, trained on COCO, as a class-agnostic detector."""

import json
from typing import TYPE_CHECKING

import numpy as np
from scipy.special import softmax

from focal_core.arrays import Array, Picture
from focal_perception.detections import NOT_OBJECTS, object_boxes, scaled
from focal_perception.inference.blueprint import Blueprint
from focal_perception.inference.choice import runner_for
from focal_perception.models import damaged, weights_path

if TYPE_CHECKING:
    from torch.nn import Module

_LONGEST_SIDE_PX = 640


class DetrDetector:
    def __init__(self, *, min_score: float, tuned: bool = True) -> None:
        def build() -> "Module":
            from focal_perception.detr_network import DetrNetwork

            return DetrNetwork(weights.parent)

        self._min_score = min_score
        weights, example = weights_path("detr"), np.zeros((96, 128, 3), np.uint8)
        self._run = runner_for(Blueprint("detr", weights, build, example, (0, 1)), tuned=tuned)
        try:
            names = json.loads(weights.with_name("config.json").read_text())["id2label"]
        except (OSError, ValueError, KeyError) as error:
            raise damaged("detr", error) from None
        self._unwanted = [int(label) for label, name in names.items() if name in NOT_OBJECTS]

    def detect(self, picture: Picture) -> list[Array]:
        ((logits, placed),) = self._run([scaled(picture, _LONGEST_SIDE_PX)])
        # The last class is "nothing".
        chances = softmax(logits, axis=1)[:, :-1]
        scores, labels = chances.max(axis=1), chances.argmax(axis=1)
        sure = (scores > self._min_score) & ~np.isin(labels, self._unwanted)
        centres, sizes = np.split(placed[sure] * (picture.shape[1::-1] * 2), 2, axis=1)
        boxes = np.hstack([centres - sizes / 2, centres + sizes / 2])
        return object_boxes(boxes, scores[sure], picture)
