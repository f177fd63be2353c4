import json

from support.commands import focal, refusal
from support.pictures import drawing, write_dataset


def classes(memory):
    return json.loads(focal("memory", "list", "--json", "--memory", memory).stdout)["classes"]


def recognised(memory, *arguments):
    done = focal("recognize", *arguments, "--json", "--memory", memory)
    return [json.loads(line) for line in done.stdout.splitlines()], done


def test_teach_list_and_recognize(tmp_path):
    memory = tmp_path / "m.db"
    dataset = write_dataset(tmp_path / "my photos", kinds=("target", "chessboard"))
    assert focal("teach", "--dataset", dataset, "--memory", memory).returncode == 0
    assert focal("teach", " TARGET", dataset / "target/target0", "--memory", memory).returncode == 0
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
