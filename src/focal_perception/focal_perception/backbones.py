"""The networks that turn a view into features. Naming one imports nothing slow."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Backbone:
    """A network and all that shapes its features. A memory records both and accepts no other."""

    model: str
    """Its name for `focal models download`."""
    network: str
    """Its name in timm."""
    side_px: int
    pooling: str

    @property
    def preprocessing(self) -> str:
        return f"whole picture, bicubic to {self.side_px} px, ImageNet statistics, {self.pooling}"


AVERAGE = "average pooling"
CLASS_AND_CENTRE = "class token and centre-weighted patches"

RESNET18 = Backbone("resnet18", "resnet18.tv_in1k", 224, AVERAGE)
DINOV2 = Backbone("dinov2", "vit_small_patch14_reg4_dinov2.lvd142m", 224, CLASS_AND_CENTRE)
