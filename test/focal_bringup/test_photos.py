import json
import shlex

import numpy as np
import pytest
from support.commands import focal, refusal
from support.features import examples
from support.pictures import drawing, write_dataset

from focal import FocalError, Learner, Recognition


def classes(memory):
    return json.loads(focal("memory", "list", "--json", "--memory", memory).stdout)["classes"]


def recognised(memory, *arguments):
    done = focal("recognize", *arguments, "--json", "--memory", memory)
    return [json.loads(line) for line in done.stdout.splitlines()], done


def test_teach_list_and_recognize(tmp_path):
    memory = tmp_path / "m.db"
    dataset = write_dataset(tmp_path / "my photos", kinds=("target", "chessboard"))
    assert focal("teach", "--dataset", dataset, "--memory", memory).returncode == 0
    slip = focal("teach", " TAGRET", dataset / "target/target0", "--memory", memory).stderr
    question, _, cure = slip.splitlines()[0].partition(" If so: focal ")
    assert question.endswith("did you mean target?") and not focal(*shlex.split(cure)).returncode
    assert classes(memory) == {"chessboard": 2, "target": 3}

    for kind in ("target", "tree"):
        drawing(kind, 99).save(tmp_path / f"{kind}.jpg")
    (tmp_path / "bad.jpg").write_text("no picture")
    files = [tmp_path / name for name in ("target.jpg", "bad.jpg", "tree.jpg")]
    (target, tree), done = recognised(memory, *files)
    assert (target["path"], target["label"]) == (str(files[0]), "target")
    assert tree["label"] is None and tree["best"] and tree["confidence"] < target["confidence"]
    assert done.returncode == 1 and "bad.jpg" in done.stderr

    assert "bad.jpg" in refusal("teach", "tree", files[2], files[1], "--memory", memory)
    assert "default profile" in refusal(
        "recognize", files[0], "--memory", memory, "--profile", "paper"
    )
    assert classes(memory) == {"chessboard": 2, "target": 3}


def test_a_missing_model_or_memory_is_one_line(tmp_path):
    drawing("tree", 0).save(photo := tmp_path / "a.jpg")
    memory = tmp_path / "m.db"
    line = refusal("teach", "tree", photo, "--memory", memory, HF_HOME=str(tmp_path))
    assert "focal models download dinov2" in line
    assert "no lesson" in refusal("recognize", photo, "--memory", memory)
    assert not memory.exists()


def test_real_photographs_of_objects_never_taught_are_named(unpack, tmp_path):
    eth80, queries = unpack("eth80"), []
    for folder in (eth80 / "train").iterdir():
        for taught in sorted(folder.iterdir())[:4]:
            (copy := tmp_path / "train" / folder.name / taught.name).mkdir(parents=True)
            for view in sorted(taught.iterdir())[::10]:
                (copy / view.name).symlink_to(view)
        queries += sorted(sorted(folder.iterdir())[-1].iterdir())[3::10]
    focal("teach", "--dataset", tmp_path / "train", "--memory", tmp_path / "m.db")
    results, _ = recognised(tmp_path / "m.db", *queries)
    right = [x["label"] == query.parts[-3] for x, query in zip(results, queries, strict=True)]
    assert sum(right) >= 0.85 * len(queries)


def test_the_memory_is_corrected_merged_and_exported(tmp_path):
    ours, theirs = tmp_path / "my robot.db", tmp_path / "théirs.db"
    Learner(ours).current_knowledge().teach(examples(3, 2))
    Learner(theirs).current_knowledge().teach(examples(1, 1))

    def run(*arguments):
        return focal("memory", *arguments, "--memory", ours).stdout

    assert run("undo") == "I took back lesson 6: c2.\n"
    assert "now pen" in run("relabel", 3, "Pen") and "2 lessons" in run("rename", "C1", "pen")
    assert "forgotten c0" in run("forget", "c0") and "added 1 lesson" in run("merge", theirs)
    listed = json.loads(run("list", "--lessons", "--json"))
    assert listed["classes"] == {"c0": 1, "pen": 3}
    assert [one["number"] for one in listed["lessons"]] == [2, 3, 5, 7]
    assert "4 lessons" in run("export", tmp_path / "out")
    assert "did you mean pen?" in refusal("memory", "forget", "pne", "--memory", ours)
    assert "no memory at" in refusal("memory", "undo", "--memory", tmp_path / "typo.db")
    assert not (tmp_path / "typo.db").exists()


def test_the_python_api_takes_a_photo_in_any_form(tmp_path):
    learner, image = Learner(str(tmp_path / "m.db")), drawing("tree", 1)
    image.save(path := tmp_path / "tree.png")
    assert learner.recognize(path) == Recognition()
    assert learner.teach("Tree", drawing("tree", 0), drawing("tree", 2)).label == "tree"
    with path.open("rb") as file:
        (found,) = {
            learner.recognize(one) for one in (path, str(path), file, image, np.array(image))
        }
    assert found.label == "tree" and learner.recognize(drawing("target", 0)).label is None
    Learner(tmp_path / "m.db").memory.rename("tree", "fir")
    assert learner.recognize(path).label == "fir"
    for photos in ([], [np.zeros((9, 9))], [tmp_path / "missing.jpg"], [[path]]):
        with pytest.raises(FocalError):
            learner.teach("mug", *photos)
