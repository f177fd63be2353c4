"""`focal locate` and `focal train-detector`, which need no ROS."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from focal_bringup.commands.options import JsonOption
from focal_bringup.commands.settings_options import with_settings
from focal_core.errors import InputError, trying_to
from focal_eval.bags.settings import BagSettings
from focal_perception.settings import LocalizerSettings

if TYPE_CHECKING:
    from focal_core.arrays import Array, Picture


def locate(
    images: Annotated[list[Path], typer.Argument(help="Photos, or folders of them.")],
    depth: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="16-bit PNGs in millimetres, with the photos' stems."),
    ] = None,
    intrinsics: Annotated[
        str | None, typer.Option(metavar="fx,fy,cx,cy", help="The camera, in pixels.")
    ] = None,
    detector: Annotated[
        Literal["retinanet", "detr", "none"] | None,
        typer.Option(help="By default retinanet with --checkpoint, none with --depth, else detr."),
    ] = None,
    checkpoint: Annotated[
        Path | None, typer.Option(metavar="FILE", help="RetinaNet's weights, if not COCO's.")
    ] = None,
    draw: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each photo there with its boxes.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Find the objects in each photo. One that cannot be read is named, and the rest go on."""
    from focal_core.depth_files import DepthFolder
    from focal_core.photos import photos_in, read_photo, upright_size
    from focal_perception.finder_choice import detector_for
    from focal_perception.photo_locator import locate_in_photo

    if (depth is None) != (intrinsics is None):
        raise InputError("--depth DIR and --intrinsics fx,fy,cx,cy go together")
    files = photos_in(images)
    depths = DepthFolder(depth, intrinsics) if depth and intrinsics else None
    network = detector_for(
        LocalizerSettings(
            detector=detector or ("retinanet" if checkpoint else "none" if depths else "detr"),
            checkpoint=str(checkpoint or ""),
            use_depth=depths is not None,
        )
    )
    failed = False
    drawn: set[str] = set()
    for file in files:
        try:
            picture, size = read_photo(file), upright_size(file)
            found = locate_in_photo(
                picture, depths.depth_of(file, size) if depths else None, network
            )
        except InputError as error:
            print(f"focal: {error}", file=sys.stderr)
            failed = True
            continue
        boxes = [(box * size[1] / len(picture)).round(1).tolist() for box in found]
        if as_json:
            print(json.dumps({"path": str(file), "boxes": boxes}))
        else:
            print(f"{file}: {' '.join(map(str, boxes)) or 'no object on a table'}")
        if draw:
            name = f"{file.stem}{f'-{len(drawn)}' * (file.stem in drawn)}"
            drawn.add(name)
            _draw(picture, found, draw / f"{name}.boxes.jpg")
    raise typer.Exit(int(failed))


def _draw(picture: "Picture", boxes: list["Array"], path: Path) -> None:
    from PIL import Image, ImageDraw

    image = Image.fromarray(picture)
    for number, box in enumerate(boxes):
        colour = f"hsv({(120 + 137 * number) % 360},100%,100%)"
        ImageDraw.Draw(image).rectangle(box.tolist(), outline=colour, width=2)
    with trying_to(f"write {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        image.save(path, quality=90)


@with_settings
def train_detector(
    sources: Annotated[
        list[Path], typer.Argument(help="Recordings, or folders of pictures with a boxes.json.")
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The checkpoint to write.")],
    steps: Annotated[int, typer.Option(min=1, help="Batches to train on.")] = 1500,
    size: Annotated[
        int, typer.Option(min=96, max=896, help="The longest side of a picture, as it is seen.")
    ] = 320,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    *,
    settings: BagSettings,
) -> None:
    """Train a small class-agnostic RetinaNet, for --checkpoint."""
    import tempfile

    import torch

    from focal_eval.boxed_pictures import BOXES_FILE, from_folder, from_recording
    from focal_perception import detector_training

    examples = (
        example
        for source in sources
        for example in (
            from_folder(source)
            if (source / BOXES_FILE).exists()
            else from_recording(source, settings)
        )
    )
    if out.is_dir():
        raise InputError(f"{out} is a folder; --out names the checkpoint's file")
    with trying_to(f"write {out}"):
        out.parent.mkdir(parents=True, exist_ok=True)
        # Made first, so that a place that cannot be written is named before the long wait.
        with tempfile.TemporaryDirectory(dir=out.parent) as scratch:
            state = detector_training.train_detector(examples, steps=steps, side_px=size, seed=seed)
            with Path(scratch, "checkpoint").open("wb") as file:
                torch.save(state, file)
            Path(file.name).replace(out)
    print(f"wrote {out}; use it with: --detector retinanet --checkpoint {out}")
