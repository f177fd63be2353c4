import dataclasses
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from support.features import examples, views_of

from focal_core.errors import InputError, MemoryFileError
from focal_learner.knowledge import Knowledge
from focal_learner.memory import Memory
from focal_learner.memory_file import Origin
from focal_learner.profiles import PROFILES

DEFAULT = PROFILES["default"]


def knowledge_at(path, profile=DEFAULT):
    return Knowledge(profile.method, profile.memory(path))


def test_a_restart_answers_as_the_live_learner_does(tmp_path):
    live = knowledge_at(path := tmp_path / "new folder" / "my #1?.db")
    picture = np.zeros((300, 300, 3), np.uint8)
    live.teach((name, dataclasses.replace(x, pictures=(picture,))) for name, x in examples(3, 2))
    before, after = (one.method.recognise(views_of(1, 9)) for one in (live, knowledge_at(path)))
    assert before.label == after.label == "c1"
    assert before.confidence == pytest.approx(after.confidence, abs=1e-5)
    assert DEFAULT.memory(path).classes() == {"c0": 2, "c1": 2, "c2": 2}
    assert list(path.parent.iterdir()) == [path]


def test_two_writers_see_each_others_lessons(tmp_path):
    robot, command = knowledge_at(tmp_path / "m.db"), knowledge_at(tmp_path / "m.db")
    command.teach([("cup", views_of(0, 0))])
    robot.teach([("pen", views_of(1, 0))])
    robot.catch_up()
    robot.catch_up()
    assert robot.lesson_count == 2 and robot.method.recognise(views_of(0, 1)).label == "cup"


def test_a_failed_batch_teaches_nothing(tmp_path):
    knowledge = knowledge_at(tmp_path / "m.db")
    knowledge.teach([("cup", views_of(0, 0))])
    with pytest.raises(InputError):
        knowledge.teach([("pen", views_of(1, 0)), ("", views_of(2, 0))])
    assert knowledge.method.labels == ["cup"]
    assert DEFAULT.memory(tmp_path / "m.db").classes() == {"cup": 1}


def test_another_profile_or_backbone_is_refused(tmp_path):
    knowledge_at(tmp_path / "m.db").teach(examples(1, 1))
    with pytest.raises(MemoryFileError, match="--profile default"):
        knowledge_at(tmp_path / "m.db", PROFILES["paper"])
    with pytest.raises(MemoryFileError, match="not other_net"):
        Memory(tmp_path / "m.db", Origin("default", "other_net", "raw")).claim()


@pytest.mark.parametrize("name", PROFILES)
def test_a_memory_of_format_1_opens_whole(tmp_path, name):
    """The dumps are of released files: never write them again."""
    with closing(sqlite3.connect(tmp_path / "m.db")) as database:
        database.executescript(Path(__file__).with_name(f"format_1_{name}.sql").read_text())
    knowledge = knowledge_at(tmp_path / "m.db", PROFILES[name])
    assert knowledge.lesson_count == 2
    length = 6 if name == "paper" else 1
    assert knowledge.method.recognise(views_of(1, 3, length=length)).label == "c1"
