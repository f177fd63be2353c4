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

from focal_bringup.node_spec import Graph
from focal_core.settings import Settings, fields_of, read_settings


def describe(kind: type[Settings], make: Callable[[Settings, Path], Graph]) -> LaunchDescription:
    fields = fields_of(kind)

    def start(context: LaunchContext) -> list[Any]:
        options = read_settings(
            kind, {name: context.launch_configurations[name] for name in fields}
        )
        scratch = tempfile.mkdtemp(prefix="focal-")
        atexit.register(shutil.rmtree, scratch, ignore_errors=True)
        return [_group(make(options, Path(scratch)))]

    arguments = [
        DeclareLaunchArgument(
            name,
            default_value=str(field.default),
            description=field.metadata["description"],
            choices=list(field.metadata["choices"]) or None,
        )
        for name, field in fields.items()
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=start)])


def _group(graph: Graph) -> GroupAction:
    variables = [
        UnsetEnvironmentVariable(name) if value is None else SetEnvironmentVariable(name, value)
        for name, value in graph.environment.items()
    ]
    nodes = [
        Node(
            package=node.package,
            executable=node.executable,
            parameters=[
                {name: ParameterValue(v, value_type=type(v)) for name, v in node.parameters.items()}
            ],
            output="screen",
            on_exit=Shutdown(),
        )
        for node in graph.nodes
    ]
    return GroupAction([*variables, *nodes])
