"""One run is recorded in Gazebo, and replayed in every way."""

import json
import os
import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pexpect
import pytest
from rosbags.rosbag2 import Reader, StoragePlugin, Writer
from support.commands import Family, focal, in_terminal, refusal

from focal_bringup.graph import ReplayOptions, replay_graph
from focal_bringup.ros.supervisor import started
from focal_eval.bags.message_types import known_types
from focal_learner.profiles import PROFILES

COMPARED = ("on_table", "found", "sweeps", "views", "label")


def rounds_of(folder):
    rounds = json.loads((folder / "results.json").read_text())["rounds"]
    return [{key: played[key] for key in COMPARED} for played in rounds]


def lessons_of(folder):
    return list(PROFILES["default"].memory(folder / "memory.db").lessons().values())


def replayed(bag, out, *options):
    done = focal("replay", bag, "--out", out, *options)
    assert done.returncode == 0, done.stderr
    return rounds_of(out), done.stderr


def rewritten(bag, copy, rename=lambda topic: topic, storage=StoragePlugin.SQLITE3):
    """Through rosbags' own reader, which also shows that the recording is a standard one."""
    with Reader(bag) as reader, Writer(copy, version=9, storage_plugin=storage) as writer:
        kept = {
            one.id: writer.add_connection(rename(one.topic), one.msgtype, typestore=known_types())
            for one in reader.connections
            if rename(one.topic)
        }
        for connection, time_ns, data in reader.messages():
            if connection.id in kept:
                writer.write(kept[connection.id], time_ns, data)
    return copy


def test_a_replay_asks_the_same_and_makes_the_same_memory(run, tmp_path):
    assert replayed(run / "bag", tmp_path) == (rounds_of(run), "")
    for again, first in zip(lessons_of(tmp_path), lessons_of(run), strict=True):
        assert again.label == first.label
        assert all(np.array_equal(again.statistics[k], v) for k, v in first.statistics.items())
    assert (tmp_path / "replay.png").stat().st_size > 10_000
    assert "exists" in refusal("sim", "--teacher", "auto", "--record", run / "bag")


@pytest.mark.parametrize("storage", [StoragePlugin.MCAP, StoragePlugin.SQLITE3])
def test_a_cut_bag_replays_up_to_the_cut_under_another_profile(run, tmp_path, storage):
    bag = rewritten(run / "bag", tmp_path / "bag", lambda topic: f"/pepper{topic}", storage)
    (bag / "metadata.yaml").unlink()
    (file,) = bag.iterdir()
    if storage == StoragePlugin.MCAP:
        os.truncate(file, file.stat().st_size * 3 // 4)
    else:  # A recorder that is killed leaves a sound database, without its last rows.
        with closing(sqlite3.connect(file)) as database, database:
            database.execute(
                "DELETE FROM messages WHERE id > (SELECT MAX(id) * 0.75 FROM messages)"
            )
    rounds, log = replayed(bag, tmp_path / "out", "--profile", "paper")
    assert (
        "cut short" in log and len(rounds) == 1 and rounds[0]["found"] == 5 and rounds[0]["label"]
    )


def test_a_bag_of_sensors_alone_is_looked_at_with_its_topics_as_options(run, tmp_path):
    def sensors(topic):
        return "" if topic.startswith("/focal") else topic.replace("camera/front", "rgb")

    bag = rewritten(run / "bag", tmp_path / "bag", sensors)
    assert "/rgb/image_raw" in refusal("replay", bag, "--out", tmp_path)
    rounds, _ = replayed(bag, tmp_path, "--colour-topic", "/rgb/image_raw", "--profile", "paper")
    assert [(played["found"], played["label"]) for played in rounds] == [(5, None)] * 2


def test_what_is_no_use_as_a_bag_is_told_what_it_lacks(unpack, tmp_path):
    bags = unpack("rosbags")
    line = refusal("replay", bags / "image_sqlite3", "--out", tmp_path)
    assert "depth" in line and "joint" in line and "its images are on /image" in line
    assert "no image at all" in refusal("replay", bags / "noimage_mcap", "--out", tmp_path)
    (tmp_path / "x.mcap").write_text("rubbish, and more of it")
    assert "no MCAP" in refusal("export", tmp_path / "x.mcap", tmp_path / "out")


def test_an_export_is_a_data_set_and_a_recording_trains_a_detector(run, tmp_path):
    assert focal("export", run / "bag", tmp_path / "set").returncode == 0
    objects = list((tmp_path / "set").glob("*/*"))
    assert len(objects) == 10 and all(one.name.startswith(one.parent.name) for one in objects)
    hand_views = sum(played["views"] for played in rounds_of(run))
    assert len(list((tmp_path / "set").rglob("*_hand_*.png"))) == hand_views
    options = ("--methods", "ncm", "--seeds", 1, "--increments", 2, "--out", tmp_path / "out")
    assert focal("evaluate", tmp_path / "set", *options).returncode == 0
    study = focal("study", "robot", tmp_path / "set", "--profile", "paper", "--seeds", 2)
    assert json.loads(study.stdout.splitlines()[-1])["questions"] < 10
    checkpoint = tmp_path / "detector.pt"
    assert focal("train-detector", run / "bag", "--out", checkpoint, "--steps", 2).returncode == 0


def test_the_live_nodes_learn_the_same_from_the_player(run, tmp_path):
    options = ReplayOptions(bag=str(run / "bag"), seed=1, memory=str(tmp_path / "memory.db"))
    with started(replay_graph(options, tmp_path)) as processes:
        assert processes[0].wait(200) == 0
    assert [one.label for one in lessons_of(tmp_path)] == [one.label for one in lessons_of(run)]


def test_the_launch_file_replays(run, tmp_path):
    if not shutil.which("ros2"):
        pytest.skip("the ros2 command is not installed")
    command = ["ros2", "launch", "focal_bringup", "replay.launch.py", f"bag:={run / 'bag'}"]
    terminal = in_terminal([*command, f"memory:={tmp_path / 'memory.db'}"], Family())
    terminal.expect(pexpect.EOF)
    assert "rounds: 2, lessons: 2" in terminal.before and "Traceback" not in terminal.before
    assert len(lessons_of(tmp_path)) == 2
