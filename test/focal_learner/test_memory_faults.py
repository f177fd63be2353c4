"""What can befall a memory's file. No lesson is lost, and no damaged file is written."""

import os
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace

import numpy as np
import pytest
from support.commands import focal, refusal
from support.features import examples, views_of
from support.kills import kill_while_teaching
from support.pictures import drawing

from focal import Learner
from focal_core.errors import MemoryFileError


def taught(path):
    knowledge = Learner(path).current_knowledge()
    knowledge.teach(examples(3, 3), guess="c0")
    return knowledge


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("my notes " * 40), "not a database"),
        (lambda path: path.write_text("x"), "not a Focal memory"),
        (lambda path: os.truncate(path, 9000), "malformed"),
        (lambda path: os.truncate(path, path.stat().st_size - 1), "cut short"),
        (lambda path: run_sql(path, "PRAGMA application_id = 0"), "not a Focal memory"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer Focal"),
    ],
)
def test_a_damaged_foreign_or_newer_file_is_named_and_left_alone(tmp_path, spoil, cause):
    knowledge, memory = taught(path := tmp_path / "m.db"), Learner(path).memory
    spoil(path)
    spoiled = path.read_bytes()
    for act in (memory.claim, memory.undo, memory.classes, lambda: knowledge.teach(examples(1, 1))):
        with pytest.raises(MemoryFileError, match=cause):
            act()
    assert path.read_bytes() == spoiled


def test_wherever_a_file_is_damaged_it_is_refused_or_still_right(tmp_path):
    taught(path := tmp_path / "m.db")
    sound, refused = path.read_bytes(), 0
    for seed in range(90):
        random = np.random.default_rng(seed)
        size, fill = [(4096, bytes), (512, random.bytes)][seed % 2]
        at = size * random.integers(len(sound) // size)
        path.write_bytes(spoiled := sound[:at] + fill(size) + sound[at + size :])
        try:
            learner = Learner(path)
            knowledge = learner.current_knowledge()
            learner.memory.claim()
        except MemoryFileError:
            refused += 1
            assert path.read_bytes() == spoiled
        else:
            assert knowledge.lesson_count == 9
            assert knowledge.method.recognise(views_of(1, 9)).label == "c1"
    assert refused > 45


def test_a_damaged_lesson_can_be_taken_back(tmp_path):
    taught(path := tmp_path / "m.db")
    run_sql(path, "UPDATE lessons SET statistics = x'00' WHERE id = 4")
    with pytest.raises(MemoryFileError, match="focal memory undo 4"):
        Learner(path).current_knowledge()
    Learner(path).memory.undo(4)
    assert Learner(path).current_knowledge().lesson_count == 8


@pytest.fixture
def small_disk(tmp_path):
    """A file system of 400 kB, and a function that mounts it again with other options."""

    def mount(options):
        command = ["mount", "-t", "tmpfs", "-o", options, "tmpfs", disk]
        return subprocess.run(command, capture_output=True).returncode == 0

    (disk := tmp_path / "disk").mkdir()
    if not mount("size=400k"):
        pytest.skip("mounting a file system needs root")
    yield disk, lambda options: mount(f"remount,{options}")
    subprocess.run(["umount", disk], check=True)


def test_a_full_disk_loses_no_lesson_and_teaching_goes_on_once_there_is_room(small_disk):
    disk, _ = small_disk
    knowledge = taught(disk / "m.db")
    with suppress(OSError):
        (disk / "filler").write_bytes(bytes(10**6))
    with pytest.raises(MemoryFileError, match="disk is full"):
        knowledge.teach([("pen", views_of(5, 0))])
    assert knowledge.lesson_count == 9 and "pen" not in knowledge.method.labels
    (disk / "filler").unlink()
    knowledge.teach([("pen", views_of(5, 0))])
    assert Learner(disk / "m.db").memory.classes() == {"c0": 3, "c1": 3, "c2": 3, "pen": 1}


def test_a_read_only_memory_recognises_and_refuses_to_be_taught(small_disk, tmp_path):
    (disk, remount), photo = small_disk, tmp_path / "tree.png"
    drawing("tree", 0).save(photo)
    Learner(disk / "m.db").teach("tree", photo)
    assert remount("ro")
    assert "tree (" in focal("recognize", photo, "--memory", disk / "m.db").stdout
    assert "readonly" in refusal("teach", "fir", photo, "--memory", disk / "m.db")
    assert "readonly" in refusal("memory", "undo", "--memory", disk / "m.db")


def test_writers_that_create_and_fill_one_file_at_once_lose_nothing(tmp_path):
    def teach(number):
        knowledge = Learner(tmp_path / "m.db").current_knowledge()
        for one in range(10):
            knowledge.teach([(f"c{number}", views_of(number, one))])
            knowledge.catch_up()

    with ThreadPoolExecutor(4) as writers:
        list(writers.map(teach, range(4)))
    assert Learner(tmp_path / "m.db").memory.classes() == {f"c{n}": 10 for n in range(4)}


def test_the_latest_lesson_is_the_last_taught_whatever_the_clock_said(tmp_path):
    taught(path := tmp_path / "m.db")
    memory = Learner(path).memory
    memory.add([replace(memory.lessons()[1], uid="late", taught_at="1970-01-01T00:00:00+00:00")])
    assert memory.undo().uid == "late"


def test_no_acknowledged_lesson_is_lost_to_a_kill(tmp_path):
    acknowledged, _ = kill_while_teaching(tmp_path / "m.db", 9, seed=0)
    assert acknowledged >= 6
