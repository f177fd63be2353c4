"""The benchmark's rows for the `focal` command, from its start to its exit."""

import subprocess
import sys
from collections.abc import Iterator

import numpy as np
from PIL import Image

from focal_bringup.bench.timing import Row, repeated
from focal_bringup.bench.workload import Workload
from focal_core.errors import FocalError

FOCAL = (sys.executable, "-c", "from focal_bringup.cli import main; main()")


def rows(work: Workload) -> Iterator[Row]:
    options = ("--profile", work.profile.name, "--memory", work.memory())
    photos = work.photos
    if work.scale == 1:
        yield "cli_help", command_ms("--help")
    yield "cli_memory_list", command_ms("memory", "list", *options)
    yield "cli_recognize", command_ms("recognize", photos[0], *options)
    yield "cli_teach", command_ms("teach", "mug", *photos, *options)
    yield "cli_locate", command_ms("locate", *_depth_photos(work))


def command_ms(*arguments: object) -> float:
    def run() -> None:
        done = subprocess.run([*FOCAL, *map(str, arguments)], capture_output=True, text=True)
        if done.returncode:
            raise FocalError(f"focal {arguments[0]} failed: {done.stderr.strip()}")

    return repeated(run)


def _depth_photos(work: Workload) -> list[object]:
    """The arguments of `focal locate`, for as many tables as there are photos."""
    table, rgb, depth = next(work.tables()), work.folder / "rgb", work.folder / "depth"
    millimetres = np.nan_to_num(1000 * table.depths[0].pixels).astype(np.uint16)
    for folder, pixels in ((rgb, table.colours[0].pixels), (depth, millimetres)):
        folder.mkdir()
        for photo in work.photos:
            Image.fromarray(pixels).save(folder / f"{photo.stem}.png", compress_level=1)
    lens = table.depths[0].camera
    return [rgb, "--depth", depth, "--intrinsics", f"{lens.fx},{lens.fy},{lens.cx},{lens.cy}"]
