"""How much Focal takes. Anything past a limit is refused before it is read."""

from focal_core.errors import InputError

MAX_PIXELS = 250_000_000
MAX_FRAME_PIXELS = 50_000_000
"""Of a depth image, or a compressed one from a camera or a bag, which are used at full size."""
MAX_VIEWS = 10_000
MAX_LABEL_LENGTH = 200
MAX_UPLOAD_PHOTOS = 200
MAX_UPLOAD_BYTES = 500 * 10**6


def check_pixels(size: tuple[int, ...], most: int = MAX_PIXELS) -> None:
    if size[0] * size[1] > most:
        raise InputError(
            f"a picture has at most {most // 10**6} megapixels, not {size[0]}x{size[1]}"
        )


def check_views(count: int, most: int = MAX_VIEWS) -> None:
    if count > most:
        raise InputError(f"a lesson takes at most {most} photos, not {count}")
