from functools import partial

import pytest

from focal_bringup.graph import SimOptions, sim_graph
from focal_bringup.parameter_file import configured, read_parameters
from focal_core.errors import InputError


def parameters(folder, text, *, encoding="utf-8", **arguments):
    (path := folder / "my params.yaml").write_bytes(text.encode(encoding))
    make = partial(sim_graph, scratch=folder)
    graph = configured(SimOptions, make, arguments, read_parameters(path, "/left"))
    return {node.executable: node.parameters for node in graph.nodes}


@pytest.mark.parametrize(
    "node", ["localizer", "/localizer", "/**", "/left/localizer", "/**/localizer"]
)
def test_a_whole_number_does_for_a_float_however_the_node_is_named(tmp_path, node):
    text = f"{node}:\n  ros__parameters:\n    table_height: 1\n    camera_delay_s: 1\n"
    found = parameters(tmp_path, text)
    assert [repr(found["localizer"][x]) for x in ("table_height", "camera_delay_s")] == ["1.0"] * 2
    assert "camera_delay_s" not in found["learner"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_arguments_win_over_a_nodes_own_section_and_that_over_all(tmp_path, encoding):
    text = (
        "left:\r\n  learner:\r\n    ros__parameters: {profile: paper, memory: é.db, sweep: all}\r\n"
        "localizer: {ros__parameters: {timeout_s: 5, use_sim_time: yes}}\r\n"
        "/**: {ros__parameters: {timeout_s: 7}}\r\n"
        "/right/learner: {ros__parameters: {memory: other.db}}\r\n"
        "camera: {ros__parameters: {size: [640, 480]}}\r\n"
    )
    found = parameters(tmp_path, text, encoding=encoding, sweep="none")
    assert [found["learner"][x] for x in ("profile", "memory", "sweep")] == [
        "paper",
        "é.db",
        "none",
    ]
    assert not found["localizer"]["join_depth"] and found["localizer"]["use_sim_time"] is True
    assert (found["localizer"]["timeout_s"], found["arm_sweep"]["timeout_s"]) == (5, 7)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("localizer: {ros__parameters: {table_hieght: 1}}", "did you mean table_height"),
        ("/**: {ros__parameters: {tabel_height: 1}}", "did you mean table_height"),
        ("localiser: {ros__parameters: {table_height: 1}}", "did you mean localizer"),
        ("localizer: {ros_parameters: {table_height: 1}}", "ros_parameters.*ros__parameters"),
        ("table_height: 1", "ros__parameters"),
        ("", "ros__parameters"),
        ("localizer:\n\tros__parameters: {}", r"params\.yaml: line 2"),
        ("localizer: {ros__parameters: {table_height: '0,7'}}", "table_height takes"),
        ("localizer: {ros__parameters: {timeout_s: 900}}", "timeout_s must be from"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        parameters(tmp_path, text)
