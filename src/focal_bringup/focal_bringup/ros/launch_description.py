"""A graph as a `ros2 launch` description, with one launch argument for each of its options."""

import atexit
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from launch import LaunchContext, LaunchDescription
from launch.actions import (
    DeclareLaunchArgument,
    GroupAction,
    OpaqueFunction,
    SetEnvironmentVariable,
    Shutdown,
    UnsetEnvironmentVariable,
)
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from focal_bringup.launch_options import LaunchOptions
from focal_bringup.node_spec import Graph, NodeSpec
from focal_bringup.parameter_file import configured, read_parameters
from focal_core.settings import Settings, fields_of, read_settings

_STAND_INS = ("driver", "player")
"""They stamp the sensors' messages as a real driver does, and so cannot wait for a clock."""


def describe(kind: type[Settings], make: Callable[[Settings, Path], Graph]) -> LaunchDescription:
    fields = fields_of(kind) | fields_of(LaunchOptions)
    given: dict[str, str] = {}

    def note_what_was_given(context: LaunchContext) -> None:
        """Once the arguments are declared, a default looks like a choice."""
        given.update((k, v) for k, v in context.launch_configurations.items() if k in fields)

    def start(context: LaunchContext) -> list[Any]:
        own = {name: given.pop(name) for name in fields_of(LaunchOptions) if name in given}
        options = read_settings(LaunchOptions, own)
        file = Path(options.params_file).expanduser()
        parameters = read_parameters(file, options.namespace) if options.params_file else []
        scratch = Path(tempfile.mkdtemp(prefix="focal-"))
        atexit.register(shutil.rmtree, scratch, ignore_errors=True)
        graph = configured(kind, lambda settings: make(settings, scratch), given, parameters)
        return [_group(graph, options)]

    arguments = [
        DeclareLaunchArgument(
            name,
            default_value=str(field.default),
            description=field.metadata["description"],
            choices=list(field.metadata["choices"]) or None,
        )
        for name, field in fields.items()
    ]
    return LaunchDescription(
        [OpaqueFunction(function=note_what_was_given), *arguments, OpaqueFunction(function=start)]
    )


def _group(graph: Graph, options: LaunchOptions) -> GroupAction:
    variables = [
        UnsetEnvironmentVariable(name) if value is None else SetEnvironmentVariable(name, value)
        for name, value in graph.environment.items()
    ]
    nodes = [
        Node(
            package=node.package,
            executable=node.executable,
            namespace=options.namespace or None,
            parameters=[_parameters(node, options)],
            ros_arguments=["--log-level", options.log_level],
            output="screen",
            on_exit=Shutdown(),
        )
        for node in graph.nodes
    ]
    return GroupAction([*variables, *nodes])


def _parameters(node: NodeSpec, options: LaunchOptions) -> dict[str, Any]:
    values = dict(node.parameters)
    if node.executable in _STAND_INS:
        values.pop("use_sim_time", None)
    elif options.use_sim_time:
        values["use_sim_time"] = True
    return {name: ParameterValue(one, value_type=type(one)) for name, one in values.items()}
