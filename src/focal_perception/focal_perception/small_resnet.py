"""Residual networks for small pictures, which `focal fscil` trains from scratch."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torchvision.models.resnet import BasicBlock

from focal_core.errors import ModelError
from focal_perception.network_file import ARCHITECTURES, NETWORK, NetworkFile


class SmallResNet(nn.Module):
    """`tail` holds the last four 3x3 convolutions and the pooling; `trunk` is all before."""

    def __init__(self, architecture: str) -> None:
        super().__init__()
        widths, depth = ARCHITECTURES[architecture]
        self.width = widths[0]
        stem = [*_convolution(3, self.width, size=3, stride=1), nn.ReLU(inplace=True)]
        blocks = []
        for width in (width for width in widths for _ in range(depth)):
            if width == self.width:
                blocks.append(BasicBlock(width, width))
            else:
                shortcut = _convolution(self.width, width, size=1, stride=2)
                blocks.append(BasicBlock(self.width, width, stride=2, downsample=shortcut))
            self.width = width
        self.trunk = nn.Sequential(*stem, *blocks[:-2])
        self.tail = nn.Sequential(*blocks[-2:], nn.AdaptiveAvgPool2d(1), nn.Flatten())

    def forward(self, pixels: Tensor) -> Tensor:
        return self.tail(self.trunk(pixels))


def as_pixels(pictures: Tensor) -> Tensor:
    """A batch of 8-bit pictures as the network's input, channels last in memory."""
    return (pictures.permute(0, 3, 1, 2) - 127.5) / 64


def load_network(path: Path) -> SmallResNet:
    file = NetworkFile.read(path)
    network = SmallResNet(file.architecture)
    restore(file, network.state_dict(prefix=NETWORK))
    return network.eval()


def restore(file: NetworkFile, tensors: dict[str, Tensor]) -> None:
    """Fill each of these tensors with the file's array of its name."""
    for name, tensor in tensors.items():
        array = file.arrays.get(name)
        if array is None or array.shape != tensor.shape:
            found = "is missing" if array is None else f"has the shape {array.shape}"
            raise ModelError(
                f"the network {file.path} does not fit: {name} {found}, "
                f"where {tuple(tensor.shape)} is needed"
            )
        tensor.copy_(torch.from_numpy(array))


def _convolution(inputs: int, outputs: int, *, size: int, stride: int) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding=size // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs))
