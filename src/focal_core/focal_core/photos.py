"""Picture files, as people save them."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from focal_core.arrays import Picture
from focal_core.errors import InputError, first_line
from focal_core.folders import files_in
from focal_core.limits import check_pixels

Photo: TypeAlias = str | os.PathLike[str] | IO[bytes] | Image.Image | Picture
_FAILURES = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, MemoryError, InputError)
_LONGEST_SIDE_PX = 896
_QUARTER_TURNED = (5, 6, 7, 8)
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


def picture_of(photo: Photo) -> Picture:
    """Whatever form a photo comes in, the picture that its file would give."""
    if isinstance(photo, np.ndarray):
        if photo.dtype != np.uint8 or photo.shape[2:] != (3,) or not photo.size:
            raise InputError(
                f"a picture is height x width x 3 of uint8, not {photo.shape} of {photo.dtype}"
            )
        check_pixels(photo.shape[1::-1])
        photo = Image.fromarray(photo)
    if isinstance(photo, Image.Image):
        check_pixels(photo.size)
        return _plain(photo)
    if isinstance(photo, str | os.PathLike):
        return read_photo(Path(photo).expanduser())
    if not hasattr(photo, "read"):
        raise InputError(f"a photo is a path, file, image or array, not a {type(photo).__name__}")
    return read_photo(photo)


def read_photo(source: Path | IO[bytes], name: str = "") -> Picture:
    """A photo, upright, on white where it is transparent, and no larger than networks need."""
    with _opened(source, name) as file:
        # JPEG can leave out, as it decodes, the detail that would be thrown away.
        file.draft("RGB", tuple(max(1, x * _LONGEST_SIDE_PX // max(file.size)) for x in file.size))
        return _plain(file)


def check_photo(path: Path) -> None:
    """Refuse at once what its header alone shows that `read_photo` would."""
    with _opened(path):
        pass


@contextmanager
def _opened(source: Path | IO[bytes], name: str = "") -> Iterator[Any]:
    name = name or str(source if isinstance(source, Path) else getattr(source, "name", "the photo"))
    try:
        with Image.open(source, formats=[one for one in _FORMATS if one in Image.OPEN]) as file:
            check_pixels(file.size)
            yield file
    except UnidentifiedImageError:
        raise InputError(f"cannot read {name}: it is not a picture") from None
    except _FAILURES as error:
        raise InputError(f"cannot read {name}: {first_line(error)}") from None


def upright_size(path: Path) -> tuple[int, int]:
    """The true width and height of a photo that `read_photo` has read, and may have shrunk."""
    with Image.open(path) as file:
        turned = file.getexif().get(ExifTags.Base.Orientation) in _QUARTER_TURNED
        return (file.height, file.width) if turned else file.size


def photos_in(paths: list[Path]) -> list[Path]:
    """The files among the paths, and the photos in the folders."""
    files = []
    for path in paths:
        found = files_in(path, PHOTO_SUFFIXES) if path.is_dir() else [path]
        if not found:
            raise InputError(f"the folder {path} holds no picture")
        files += found
    return files


def _plain(image: Image.Image) -> Picture:
    image = as_rgb(ImageOps.exif_transpose(image))
    image.thumbnail((_LONGEST_SIDE_PX, _LONGEST_SIDE_PX))
    return np.asarray(image)


def as_rgb(image: Image.Image) -> Image.Image:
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
