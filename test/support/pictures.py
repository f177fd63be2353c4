"""Drawings that a pretrained network tells apart."""

import numpy as np
from PIL import Image, ImageDraw


def drawing(kind, seed):
    random = np.random.default_rng(seed)
    image = Image.new("RGB", (160, 120), tuple(random.integers(220, 256, 3)))
    draw = ImageDraw.Draw(image)
    x, y = random.integers(-6, 7, 2) + np.array([80, 60])
    if kind == "target":
        for radius in range(48, 0, -8):
            draw.circle((x, y), radius, "red" if radius % 16 == 0 else "white")
    elif kind == "chessboard":
        for i, j in np.ndindex(8, 8):
            left, top = x - 48 + 12 * i, y - 48 + 12 * j
            draw.rectangle((left, top, left + 12, top + 12), "black" if (i + j) % 2 else "white")
    else:
        draw.rectangle((x - 6, y + 20, x + 6, y + 50), "saddlebrown")
        for top in (-50, -35, -20):
            draw.polygon([(x, y + top), (x - 35, y + top + 45), (x + 35, y + top + 45)], "green")
    return image


def write_dataset(root, *, objects=2, views=2, first=0, kinds=("target", "chessboard", "tree")):
    for kind in kinds:
        for number in range(first, first + objects):
            folder = root / kind / f"{kind}{number}"
            folder.mkdir(parents=True)
            for view in range(views):
                drawing(kind, [number, view]).save(folder / f"{view}.png")
    return root
