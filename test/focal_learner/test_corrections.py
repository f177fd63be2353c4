import csv
import dataclasses
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.features import examples, views_of

from focal_core.errors import InputError, MemoryFileError
from focal_learner.corrections import Correction
from focal_learner.knowledge import Knowledge
from focal_learner.memory_export import export_memory
from focal_learner.profiles import PROFILES

DEFAULT = PROFILES["default"]
QUERIES = [
    views_of(number, 99, count=count, with_glance=count == 1)
    for number in range(5)
    for count in (1, 6)
]
NAMES = st.sampled_from(["a", "b", "c", "d"])
LESSONS = st.tuples(NAMES, st.integers(0, 3), st.integers(1, 12), st.booleans())
STEPS = st.one_of(
    st.tuples(st.just("teach"), LESSONS),
    st.tuples(st.sampled_from(["undo", "relabel", "rename", "forget"]), st.integers(0, 30), NAMES),
)


def knowledge_at(path, profile=DEFAULT):
    return Knowledge(profile.method, profile.memory(path))


def example(number, name, looks, count, with_glance):
    """Names are drawn apart from looks, so many lessons are slips."""
    return name, views_of(looks, number, count=count, with_glance=with_glance)


def assert_same_answers(knowledge, lessons):
    afresh = Knowledge(DEFAULT.method)
    afresh.teach(lessons)
    for query in QUERIES:
        found, expected = knowledge.method.recognise(query), afresh.method.recognise(query)
        assert (found.label, found.best) == (expected.label, expected.best)
        assert found.confidence == pytest.approx(expected.confidence, abs=0.001)


@given(st.lists(LESSONS, max_size=10), st.lists(STEPS, min_size=3, max_size=12))
def test_corrections_leave_what_the_surviving_lessons_would_teach(first, steps):
    with tempfile.TemporaryDirectory() as folder:
        robot, memory = knowledge_at(Path(folder, "m.db")), DEFAULT.memory(Path(folder, "m.db"))
        surviving, taught = {}, 0
        for kind, *given_ in [*(("teach", one) for one in first), *steps]:
            if kind == "teach":
                taught += 1
                surviving[taught] = example(taught, *given_[0])
                robot.teach([surviving[taught]])
            elif surviving:
                number, new = list(surviving)[given_[0] % len(surviving)], given_[1]
                old = surviving[number][0]
                Correction(kind, number, old, new).apply(memory)
                one_lesson = kind in ("undo", "relabel")
                for other, (name, views) in list(surviving.items()):
                    if other == number or (name == old and not one_lesson):
                        surviving[other] = new, views
                        if kind in ("undo", "forget"):
                            del surviving[other]
            robot.catch_up()
            if taught % 3:  # So that it sometimes has sums to carry over, and sometimes none.
                robot.method.recognise(QUERIES[0])
        assert_same_answers(robot, surviving.values())
        assert_same_answers(knowledge_at(memory.path), surviving.values())


@given(st.lists(st.tuples(LESSONS, st.booleans()), max_size=14))
def test_merging_equals_teaching_both_sets(drawn):
    lessons = [example(number, *one) for number, (one, _) in enumerate(drawn)]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, "ours.db"), Path(folder, "theirs.db")]
        robots = [knowledge_at(path) for path in paths]
        for side, robot in enumerate(robots):
            robot.teach(x for x, (_, owner) in zip(lessons, drawn, strict=True) if owner == side)
            robot.method.fit()
        for robot, own, other in zip(robots, paths, reversed(paths), strict=True):
            lacking = len(lessons) - robot.lesson_count
            assert DEFAULT.memory(own).merge(other, other, own) == lacking
            robot.catch_up()
            assert_same_answers(robot, lessons)


def test_what_is_forgotten_is_gone_from_the_file(tmp_path):
    knowledge, memory = knowledge_at(tmp_path / "m.db"), DEFAULT.memory(tmp_path / "m.db")
    random, secrets = np.random.default_rng(0), [b"granny's pills", b"mistyped"]
    for number in range(60):
        picture = random.integers(256, size=(96, 96, 3), dtype=np.uint8)
        views = dataclasses.replace(views_of(number % 3, number), pictures=(picture,))
        name = ("mug", "granny's pills", "mistyped")[number % 3]
        (lesson,) = knowledge.teach([(name, views)], guess="granny's pills")
        if number % 3 == 1 or number == 59:
            traces = lesson.thumbnail[-40:], lesson.statistics["means"].tobytes()[:40]
            secrets += [lesson.uid.encode(), *traces]
    assert sum(secret in memory.path.read_bytes() for secret in secrets) > 50
    assert memory.forget("Granny's Pills") == 20
    assert memory.undo().number == 60 and memory.rename("mistyped", "cup") == 19
    left = memory.path.read_bytes()
    assert not [secret for secret in secrets if secret in left]
    assert memory.classes() == {"cup": 19, "mug": 20} and list(tmp_path.iterdir()) == [memory.path]
    assert all(entry.guess and entry.guess != entry.label for entry in memory.entries())


@pytest.mark.parametrize(
    ("correction", "cause"),
    [
        (Correction("undo", 7), "no lesson 7"),
        (Correction("undo", 10**30), "no lesson 1000"),
        (Correction("relabel", 1, new_label=" "), "cannot be empty"),
        (Correction("rename", label="mgu", new_label="cup"), "did you mean mug"),
        (Correction("forget", label="%"), "no class %"),
    ],
)
def test_a_bad_correction_is_named_and_changes_nothing(tmp_path, correction, cause):
    knowledge_at(path := tmp_path / "m.db").teach([("mug", views_of(0, 0))])
    before = path.read_bytes()
    with pytest.raises(InputError, match=cause):
        correction.apply(DEFAULT.memory(path))
    assert path.read_bytes() == before


def test_a_merge_takes_all_or_nothing(tmp_path):
    knowledge_at(tmp_path / "good.db").teach(examples(2, 1))
    knowledge_at(tmp_path / "paper.db", PROFILES["paper"]).teach(examples(1, 1))
    memory = DEFAULT.memory(tmp_path / "m.db")
    with pytest.raises(MemoryFileError, match=r"paper\.db was made by the paper profile"):
        memory.merge(tmp_path / "good.db", tmp_path / "paper.db")
    with pytest.raises(InputError, match="no memory at"):
        memory.merge(tmp_path / "good.db", tmp_path / "missing.db")
    assert not memory.path.exists()


@pytest.mark.parametrize("name", PROFILES)
def test_a_released_memory_is_read_unchanged_and_can_be_corrected(tmp_path, name):
    profile, path = PROFILES[name], tmp_path / "m.db"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(Path(__file__).with_name(f"format_1_{name}.sql").read_text())
    before, knowledge = path.read_bytes(), knowledge_at(path, profile)
    assert profile.memory(tmp_path / "copy.db").merge(path) == 2 and path.read_bytes() == before
    profile.memory(path).rename("c1", "mug")
    profile.memory(path).undo(1)
    knowledge.catch_up()
    assert knowledge.method.recognise(views_of(1, 3)).best == "mug" and knowledge.lesson_count == 1


def test_an_export_holds_names_as_text_and_in_no_path(tmp_path):
    names = ["=1+1", "../x", "<img src=x onerror=alert(1)>", "\\rspd=50\\", 'a,"é"', "'tis", "@a"]
    views = dataclasses.replace(views_of(0, 0), pictures=(np.zeros((9, 9, 3), np.uint8),))
    knowledge_at(tmp_path / "m.db").teach([(name, views) for name in names], guess="=1+1")
    memory, folder = DEFAULT.memory(tmp_path / "m.db"), tmp_path / "my export"
    assert export_memory(memory, folder) == len(names)
    with (folder / "lessons.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["label"].removeprefix("'") for row in rows] == names
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())
    files = {path for path in tmp_path.rglob("*") if path.is_file()}
    thumbnails = {folder / row["thumbnail"] for row in rows}
    assert files == {memory.path, folder / "lessons.csv", *thumbnails}
    assert all(path.stem.isdigit() and path.read_bytes()[:2] == b"\xff\xd8" for path in thumbnails)
    with pytest.raises(InputError, match="already holds an export"):
        export_memory(memory, folder)
