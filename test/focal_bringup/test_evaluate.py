import csv
import json
import shutil

import pytest
from distributed import LocalCluster
from support.commands import focal, refusal
from support.pictures import write_dataset


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    return write_dataset(tmp_path_factory.mktemp("<b>shapes"), objects=3)


def evaluate(dataset, out, *options, **variables):
    done = focal("evaluate", dataset, "--seeds", 2, "--out", out, *options, **variables)
    assert done.returncode == 0, done.stderr
    return json.loads((out / "results.json").read_text())


def test_an_evaluation_writes_its_files_and_resumes_from_cached_features(dataset, tmp_path):
    methods = ("--methods", "focal,ncm@dinov2,gbcl:p=0.5@dinov2", "--increments", 4)
    results = evaluate(dataset, tmp_path / "out", *methods)
    assert [run[-1] for run in results["focal"]["accuracy"]] == [100, 100]
    assert results["focal"]["all_classes_at"] == [3, 3]
    assert [len(run) for run in results["ncm@dinov2"]["update_ms"]] == [4, 4]
    with (tmp_path / "out/increments.csv").open() as file:
        assert len(list(csv.DictReader(file))) == 3 * 2 * 4
    page = (tmp_path / "out/report.html").read_text()
    assert page.count("data:image/png") == 4 and "<b>" not in page

    # A copy has the same content, so neither the network nor the finished runs are needed again.
    next((tmp_path / "out/runs").iterdir()).unlink()
    copy = shutil.copytree(dataset, tmp_path / "copy")
    resumed = evaluate(copy, tmp_path / "out", *methods, HF_HOME=str(tmp_path / "none"))
    pairs = [zip(results[x]["update_ms"], resumed[x]["update_ms"], strict=True) for x in results]
    assert sum(before != after for pair in pairs for before, after in pair) == 1
    assert all(resumed[name]["accuracy"] == results[name]["accuracy"] for name in results)


def test_a_dask_cluster_does_the_runs_and_gets_the_same_results(dataset, tmp_path):
    options = {"n_workers": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as cluster:
        address = cluster.scheduler_address
        remote = evaluate(dataset, tmp_path / "a", "--methods", "focal", "--scheduler", address)
        assert cluster.scheduler.n_tasks > 0
    local = evaluate(dataset, tmp_path / "b", "--methods", "focal", "--jobs", 1)
    assert remote["focal"]["accuracy"] == local["focal"]["accuracy"]


def test_more_increments_than_objects_are_refused(dataset, tmp_path):
    assert "only 6 to train on" in refusal(
        "evaluate", dataset, "--increments", 7, "--out", tmp_path
    )
