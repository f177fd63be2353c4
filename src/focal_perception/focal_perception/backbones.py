"""The networks that turn a view into features. Naming one imports nothing slow."""

from dataclasses import dataclass
from pathlib import Path

from focal_perception.models import weights_path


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

    def weights(self) -> Path:
        return weights_path(self.model)


@dataclass(frozen=True)
class TrainedBackbone(Backbone):
    """`model` is its architecture, and `network` adds a digest of its weights."""

    path: Path

    @property
    def preprocessing(self) -> str:
        return f"whole picture, bicubic to {self.side_px} px, {self.pooling}"

    def weights(self) -> Path:
        return self.path


AVERAGE = "average pooling"
CLASS_AND_CENTRE = "class token and centre-weighted patches"

RESNET18 = Backbone("resnet18", "resnet18.tv_in1k", 224, AVERAGE)
DINOV2 = Backbone("dinov2", "vit_small_patch14_reg4_dinov2.lvd142m", 224, CLASS_AND_CENTRE)


def trained_backbone(path: Path) -> Backbone:
    """A network that `focal fscil` trained. It is the same backbone wherever its file lies."""
    from focal_perception.network_file import NetworkFile

    file = NetworkFile.read(path.expanduser())
    network = f"{file.architecture} {file.digest}"
    return TrainedBackbone(file.architecture, network, file.side_px, AVERAGE, file.path)
