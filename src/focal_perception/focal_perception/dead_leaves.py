"""Pictures of random shapes of all sizes, which stir a network much as photographs do."""

import cv2
import numpy as np

from focal_core.arrays import Picture

_CANVAS_PX = 448


def dead_leaves(seed: int, side_px: int) -> Picture:
    """Successive seeds go from a few shapes to hundreds. Some pictures are blurred, some grainy."""
    random = np.random.default_rng(seed)
    canvas = np.full((_CANVAS_PX, _CANVAS_PX, 3), random.integers(256, size=3), np.uint8)
    vivid = random.random()
    for size in np.sort(np.exp(random.uniform(2, 5.4, 3 * 2 ** (seed % 8))))[::-1]:
        centre = random.uniform(0.15, 0.85, 2) * _CANVAS_PX
        colour = (vivid * random.uniform(0, 255, 3) + (1 - vivid) * random.uniform(0, 255)).tolist()
        if random.random() < 0.5:
            axes = size * random.uniform(0.5, 2, 2)
            cv2.ellipse(canvas, (centre.tolist(), axes.tolist(), 180 * random.random()), colour, -1)
        else:
            corners = centre + size * random.uniform(-1, 1, (5, 2))
            cv2.fillPoly(canvas, [corners.astype(np.int32)], colour)
    light = cv2.resize(random.uniform(0.7, 1.2, (4, 4)), canvas.shape[:2])[..., None]
    detail_px = side_px // random.choice([1, 1, 4, 7])
    coarse = cv2.resize(canvas * light, (detail_px, detail_px), interpolation=cv2.INTER_AREA)
    pixels = cv2.resize(coarse, (side_px, side_px), interpolation=cv2.INTER_CUBIC)
    return random.normal(pixels, 3 * random.random()).clip(0, 255).astype(np.uint8)
