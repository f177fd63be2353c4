"""Input past each limit is refused by a process that could not afford to read it."""

import resource
import struct
import subprocess
import sys
import zlib
from types import SimpleNamespace

import numpy as np
import pytest
from support.pictures import drawing

from focal import FocalError, Learner
from focal_core.image_messages import picture_from
from focal_core.limits import MAX_VIEWS

COMMAND = "from focal_bringup.cli import main; main()"


def black_png(side, *, bits=8):
    """A few hundred kilobytes that unpack to hundreds of megabytes."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    packer, row = zlib.compressobj(1), bytes(1 + side * bits // 8)
    pixels = b"".join(packer.compress(row) for _ in range(side)) + packer.flush()
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, bits, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def refusal_under_caps(*arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (600 * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    command = ["env", "OMP_NUM_THREADS=1", sys.executable, "-c", COMMAND, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    return line


def test_a_picture_a_lesson_and_a_name_that_are_too_large(tmp_path):
    memory = ("--memory", tmp_path / "m.db")
    (huge := tmp_path / "huge.png").write_bytes(black_png(16_000))
    drawing("tree", 0).save(photo := tmp_path / "tree.png")
    (many := tmp_path / "many").mkdir()
    for number in range(MAX_VIEWS + 1):
        (many / f"{number}.png").hardlink_to(photo)
    assert "250 megapixels" in refusal_under_caps("teach", "tree", photo, huge, *memory)
    assert "10000 photos" in refusal_under_caps("teach", "tree", many, *memory)
    assert "200 characters" in refusal_under_caps("teach", "x" * 10**5, photo, *memory)
    assert not (tmp_path / "m.db").exists()

    (depths := tmp_path / "depth").mkdir()
    (depths / "tree.png").write_bytes(black_png(7_100, bits=16))
    lens = ("--depth", depths, "--intrinsics", "100,100,80,60")
    assert "50 megapixels" in refusal_under_caps("locate", photo, *lens)


def test_python_and_messages_have_the_same_limits(tmp_path):
    learner, black = Learner(tmp_path / "m.db"), np.zeros(3, np.uint8)
    with pytest.raises(FocalError, match="250 megapixels"):
        learner.teach("wall", np.broadcast_to(black, (10**5, 10**5, 3)))
    with pytest.raises(FocalError, match="10000 photos"):
        learner.teach("wall", *["missing.jpg"] * (MAX_VIEWS + 1))
    with pytest.raises(FocalError, match="50 megapixels"):
        picture_from(SimpleNamespace(format="png", data=black_png(7_100)))
