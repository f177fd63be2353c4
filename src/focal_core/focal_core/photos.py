"""Picture files, as people save them."""

import io
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from focal_core.arrays import Picture
from focal_core.errors import InputError, first_line

MAX_PIXELS = 250_000_000
_LONGEST_SIDE_PX = 896
_FORMATS = {
    "AVIF": ".avif",
    "BMP": ".bmp",
    "GIF": ".gif",
    "HEIF": ".heic .heif",
    "JPEG": ".jpg .jpeg .jpe .jfif",
    "PNG": ".png",
    "PPM": ".ppm .pgm",
    "TIFF": ".tif .tiff",
    "WEBP": ".webp",
}
PHOTO_SUFFIXES = frozenset(" ".join(_FORMATS.values()).split())

pillow_heif.register_heif_opener()
Image.init()
# Pillow's own limit is below a phone's 200 megapixels; read_photo holds ours.
Image.MAX_IMAGE_PIXELS = None


def read_photo(path: Path) -> Picture:
    """A photo, upright, on white where it is transparent, and no larger than networks need."""
    try:
        with Image.open(path, formats=[name for name in _FORMATS if name in Image.OPEN]) as file:
            if file.width * file.height > MAX_PIXELS:
                raise ValueError(f"it has more than {MAX_PIXELS // 10**6} megapixels")
            file.draft("RGB", (_LONGEST_SIDE_PX, _LONGEST_SIDE_PX))
            image = _as_rgb(ImageOps.exif_transpose(file))
    except UnidentifiedImageError:
        raise InputError(f"cannot read {path}: it is not a picture") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise InputError(f"cannot read {path}: {first_line(error)}") from None
    image.thumbnail((_LONGEST_SIDE_PX, _LONGEST_SIDE_PX))
    return np.asarray(image)


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit grey to white.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


def as_jpeg(picture: Picture, *, longest_side_px: int) -> bytes:
    image = Image.fromarray(picture)
    image.thumbnail((longest_side_px, longest_side_px))
    file = io.BytesIO()
    image.save(file, "JPEG", quality=85)
    return file.getvalue()
