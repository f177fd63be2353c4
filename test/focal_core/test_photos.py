import numpy as np
import pytest
from PIL import Image
from support.pictures import drawing

from focal_core.errors import InputError
from focal_core.folders import objects_in
from focal_core.photos import PHOTO_SUFFIXES, read_photo

TREE = drawing("tree", 0)


def difference(picture, image):
    return np.abs(picture.astype(int) - np.asarray(image.convert("RGB"))).mean()


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("é a.JPG", "RGB"),
        ("a.jpeg", "CMYK"),
        ("a.jpg", "L"),
        ("a.png", "P"),
        ("a.webp", "RGB"),
        ("a.heic", "RGB"),
    ],
)
def test_every_usual_format_gives_the_same_picture(tmp_path, name, mode):
    TREE.convert(mode).save(tmp_path / name, quality=95)
    assert difference(read_photo(tmp_path / name), TREE.convert(mode)) < 3


@pytest.mark.parametrize("name", ["a.jpg", "a.heic"])
def test_exif_rotation_is_applied(tmp_path, name):
    exif = Image.Exif()
    exif[0x0112] = 6
    TREE.rotate(90, expand=True).save(tmp_path / name, exif=exif.tobytes(), quality=95)
    assert difference(read_photo(tmp_path / name), TREE) < 3


def test_transparency_is_white_and_deep_grey_is_scaled(tmp_path):
    Image.new("RGBA", (4, 4), (255, 0, 0, 0)).save(tmp_path / "clear.png")
    Image.fromarray(np.full((4, 4), 0x8000, np.uint16)).save(tmp_path / "deep.png")
    assert read_photo(tmp_path / "clear.png").min() == 255
    assert np.all(read_photo(tmp_path / "deep.png") == 128)


@pytest.mark.parametrize("kept_bytes", [0, 20, 1500])
def test_a_cut_file_is_named(tmp_path, kept_bytes):
    TREE.save(path := tmp_path / "cut.jpg")
    path.write_bytes(path.read_bytes()[:kept_bytes])
    with pytest.raises(InputError, match=r"cut\.jpg"):
        read_photo(path)


def test_clutter_in_folders_is_passed_over(tmp_path):
    names = ["Mug/a/1.JPG", "Mug/a/._1.JPG", "Mug/a/Thumbs.db", "Mug/b.png", "Mug/notes.txt"]
    for name in [*names, ".DS_Store", "__MACOSX/Mug/._b.png"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    found = objects_in(tmp_path, PHOTO_SUFFIXES, kind="picture")
    assert [(one.label, [file.name for file in one.files]) for one in found] == [
        ("mug", ["b.png"]),
        ("mug", ["1.JPG"]),
    ]
