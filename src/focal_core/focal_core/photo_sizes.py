"""The true size of a photo, which `read_photo` may shrink."""

from pathlib import Path

from PIL import ExifTags, Image

_TURNED = (5, 6, 7, 8)


def upright_size(path: Path) -> tuple[int, int]:
    """The width and height of a photo that `read_photo` has read."""
    with Image.open(path) as file:
        turned = file.getexif().get(ExifTags.Base.Orientation) in _TURNED
        return (file.height, file.width) if turned else file.size
