"""DETR as one torch module, from 8-bit pictures to the logits and the box of each query."""

from pathlib import Path
from typing import Any

from torch import Tensor, nn
from transformers import DetrForObjectDetection
from transformers.utils import logging

from focal_perception.imagenet import ImagenetPixels
from focal_perception.models import damaged


class DetrNetwork(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        self.pixels = ImagenetPixels()
        try:
            self.network: Any = DetrForObjectDetection.from_pretrained(
                folder, local_files_only=True
            )
        except Exception as error:  # safetensors and transformers share no error class.
            raise damaged("detr", error) from None

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        found = self.network(pixel_values=self.pixels(pictures))
        return found.logits, found.pred_boxes
