"""How a recognition is shown on a picture or beside a marker."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from focal_core.arrays import Array, Picture
from focal_learner.method import Recognition

_KNOWN, _UNKNOWN = (52, 211, 153), (251, 191, 36)
_LINES_A_PICTURE = 22


def caption(recognition: Recognition) -> str:
    return f"{recognition.label} {recognition.confidence:.0%}" if recognition.label else "?"


def colour(recognition: Recognition) -> tuple[int, int, int]:
    return _KNOWN if recognition.label else _UNKNOWN


def captioned(picture: Picture, boxes: Sequence[tuple[Array, Recognition]]) -> Picture:
    image = Image.fromarray(picture)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(image.height / _LINES_A_PICTURE)
    for box, recognition in boxes:
        text, paint = caption(recognition), colour(recognition)
        draw.rectangle(box.tolist(), outline=paint)
        corner = (float(box[0]), max(0.0, float(box[1]) - 1.3 * image.height / _LINES_A_PICTURE))
        draw.text(corner, text, paint, font, stroke_width=1, stroke_fill="black")
    return np.asarray(image)
