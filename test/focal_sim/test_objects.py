import itertools
from collections import Counter

import numpy as np
import pytest

from focal_core.errors import InputError
from focal_sim.catalogue import load_objects
from focal_sim.household import household_objects
from focal_sim.layout import tables
from focal_sim.room import TABLE_HEIGHT_M, TABLE_NEAR_M

WEDGE = "v 0 0 0\nv {0} 0 0\nv 0 {0} 0\nv 0 0 {0}\nf 1 2 3\nf 1 2 4\n"


def test_the_built_in_objects_all_differ_and_survive_export(tmp_path):
    objects = household_objects()
    assert list(Counter(one.label for one in objects).values()) == [5] * 8
    assert len({one.mesh.extents.round(4).tobytes() for one in objects}) == 40
    assert len({one.mesh.visual.material.image.tobytes() for one in objects}) == 40
    for one in objects[::5]:
        (folder := tmp_path / one.label / one.name).mkdir(parents=True)
        one.export(folder, one.name)
    for one, loaded in zip(objects[::5], load_objects(tmp_path), strict=True):
        assert loaded.name == one.name and np.allclose(loaded.mesh.bounds, one.mesh.bounds)


def test_scanned_objects_stand_apart_on_the_table_and_all_turn_up(unpack):
    objects = load_objects(unpack("objects"))
    rows = list(itertools.islice(tables(objects, np.random.default_rng(0)), 25))
    assert len({placed.thing for row in rows for placed in row}) == len(objects) == 91
    for row in rows:
        assert len({placed.thing for placed in row}) == 5
        for placed in row:
            x, _, z = placed.vertices.min(axis=0)
            assert x > TABLE_NEAR_M and z == pytest.approx(TABLE_HEIGHT_M)
        for right, left in itertools.pairwise(row):
            assert left.vertices[:, 1].min() - right.vertices[:, 1].max() > 0.059


@pytest.mark.parametrize(
    "text", [WEDGE.format(0.1), "\ufeff" + WEDGE.format(0.1).replace("\n", "\r\n")]
)
def test_a_plain_mesh_is_loaded(tmp_path, text):
    (tmp_path / "Wedge" / "a b").mkdir(parents=True)
    (tmp_path / "Wedge" / "a b" / "a b.obj").write_bytes(text.encode())
    (wedge,) = load_objects(tmp_path)
    assert len(wedge.vertices) == 4 and wedge.label == "wedge"
    assert "vn " in wedge.export(tmp_path, "out").read_text()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no valid faces"),
        ("\x89PNG rubbish", "bad.obj"),
        ("v 0 0 0\nf 1 2 3\n", "bad.obj"),
        (WEDGE.format(100), "in metres"),
        ("mtllib gone.mtl\n" + WEDGE.format(0.1), "gone.mtl"),
    ],
)
def test_a_bad_mesh_is_named(tmp_path, text, cause):
    (tmp_path / "thing" / "bad").mkdir(parents=True)
    (tmp_path / "thing" / "bad" / "bad.obj").write_text(text)
    with pytest.raises(InputError, match=cause):
        load_objects(tmp_path)
