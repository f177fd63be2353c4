import json

import numpy as np
import pytest
from PIL import Image, ImageDraw
from support.commands import focal, refusal

from focal_core.boxes import match
from focal_core.camera import Camera

INTRINSICS = ("--intrinsics", "525,525,319.5,239.5")


@pytest.fixture(scope="module")
def osd(unpack):
    return unpack("osd")


def located(*arguments):
    done = focal("locate", "--json", *arguments)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def recall_and_precision(lines, truth):
    true = [truth[line["path"].rpartition("/")[2].partition(".")[0]] for line in lines]
    pairs = zip(lines, true, strict=True)
    found = sum(len(match(line["boxes"], boxes, min_iou=0.5)) for line, boxes in pairs)
    return found / sum(map(len, true)), found / sum(len(line["boxes"]) for line in lines)


def with_room(millimetres):
    """The depth that the source removed, as a floor parallel to the table and a wall behind it."""
    rays = Camera(640, 480, 525, 525, 319.5, 239.5).rays_of_pixels()
    near = (slice(440, 470), slice(100, 540))
    seen = millimetres[near] > 0
    down = np.linalg.lstsq(rays[near][seen], 1000 / millimetres[near][seen], rcond=None)[0]
    height_m, down = 1 / np.linalg.norm(down), down / np.linalg.norm(down)
    floor, wall = (height_m + 0.72) / (rays @ down), 2.0 / (rays @ np.cross((1, 0, 0), down))
    room_mm = 1000 * np.minimum(np.where(floor > 0, floor, 9), np.where(wall > 0, wall, 9))
    beyond = np.minimum.accumulate(millimetres == 0, axis=1)
    beyond |= np.minimum.accumulate(millimetres[:, ::-1] == 0, axis=1)[:, ::-1]
    return np.where(beyond, room_mm, millimetres)


def test_real_touching_and_stacked_objects_are_found_also_in_a_room_and_in_noise(osd, tmp_path):
    truth = json.loads((osd / "boxes.json").read_text())
    lines = located(
        osd / "rgb", "--depth", osd / "depth", *INTRINSICS, "--draw", tmp_path / "drawn"
    )
    assert min(recall_and_precision(lines, truth)) >= 0.9
    assert len(list((tmp_path / "drawn").iterdir())) == len(truth) == len(lines)

    random = np.random.default_rng(0)
    for file in (osd / "depth").iterdir():
        millimetres = with_room(np.asarray(Image.open(file)))
        noisy = millimetres + (millimetres > 0) * random.normal(0, 6, millimetres.shape)
        Image.fromarray(noisy.round().astype(np.uint16)).save(tmp_path / file.name)
    lines = located(osd / "rgb", "--depth", tmp_path, *INTRINSICS)
    assert min(recall_and_precision(lines, truth)) >= 0.9


def test_boxes_are_in_the_photos_own_pixels_however_it_was_saved(osd, tmp_path):
    (plain,) = located(osd / "rgb/learn33.jpg", "--depth", osd / "depth", *INTRINSICS)
    exif = Image.Exif()
    exif[0x0112] = 6
    large = Image.open(osd / "rgb/learn33.jpg").resize((1280, 960)).rotate(90, expand=True)
    large.save(tmp_path / "learn33.JPG", exif=exif, quality=95)
    for lens in ("525, 525, 319.5, 239.5", "1050,1050,639.5,479.5"):
        (line,) = located(tmp_path, "--depth", osd / "depth", "--intrinsics", lens)
        assert np.allclose(line["boxes"], 2 * np.array(plain["boxes"]), atol=12)


def test_detr_finds_crockery_in_colour_alone_and_adds_no_double_to_depth(osd):
    truth, photo = json.loads((osd / "boxes.json").read_text()), osd / "rgb/learn39.jpg"
    assert recall_and_precision(located(photo), truth)[0] >= 0.5
    joined = located(photo, "--detector", "detr", "--depth", osd / "depth", *INTRINSICS)
    assert recall_and_precision(joined, truth) == (1, 1)


def test_bad_depth_is_named_and_no_depth_at_all_finds_nothing(tmp_path):
    photo, depth = tmp_path / "a.jpg", tmp_path / "depth"
    depth.mkdir()
    Image.new("RGB", (640, 480)).save(photo)
    options = (photo, "--depth", depth, *INTRINSICS)
    assert "--intrinsics" in refusal("locate", photo, "--depth", depth)
    assert "four positive" in refusal("locate", *options[:-1], "525,525,319.5")
    assert "no depth for" in refusal("locate", *options)
    Image.new("L", (640, 480)).save(depth / "a.png")
    assert "16-bit" in refusal("locate", *options)
    Image.new("I;16", (480, 640)).save(depth / "a.png")
    assert "480x640" in refusal("locate", *options)
    Image.new("I;16", (640, 480)).save(depth / "a.png")
    assert located(*options)[0]["boxes"] == []


def write_discs(folder, seeds):
    folder.mkdir()
    boxes = {}
    for seed in seeds:
        random = np.random.default_rng(seed)
        image = Image.new("RGB", (192, 144), tuple(random.integers(170, 256, 3)))
        corner = random.integers(5, 70, 2)
        boxes[str(seed)] = [[*corner.tolist(), *(corner + random.integers(40, 70, 2)).tolist()]]
        ImageDraw.Draw(image).ellipse(boxes[str(seed)][0], tuple(random.integers(0, 120, 3)))
        image.save(folder / f"{seed}.png")
    (folder / "boxes.json").write_text(json.dumps(boxes), encoding="utf-8-sig")
    return boxes


def test_a_detector_trained_on_a_folder_finds_what_it_has_not_seen(tmp_path):
    write_discs(tmp_path / "train", range(20))
    truth, checkpoint = write_discs(tmp_path / "test", range(20, 30)), tmp_path / "discs.pt"
    options = ("--out", checkpoint, "--steps", 120, "--size", 96)
    assert focal("train-detector", tmp_path / "train", *options).returncode == 0
    assert (
        recall_and_precision(located(tmp_path / "test", "--checkpoint", checkpoint), truth)[0]
        >= 0.8
    )

    (tmp_path / "train/boxes.json").write_text('{"1": [[50, 50, 20, 20]]}')
    assert "[x0, y0, x1, y1]" in refusal("train-detector", tmp_path / "train", *options)
    assert checkpoint.stat().st_size > 10**6
