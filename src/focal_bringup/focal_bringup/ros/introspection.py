"""What the robot's nodes offer and use, read from the nodes themselves. They are made, not run."""

import tempfile
from collections import defaultdict
from importlib import import_module
from pathlib import Path
from typing import Any

import rclpy
from rclpy import action
from rclpy.qos import DurabilityPolicy

from focal_bringup.confinement import adopt
from focal_bringup.graph import SimOptions, sim_graph
from focal_bringup.node_settings import node_modules
from focal_bringup.node_spec import Graph
from focal_bringup.reference import Interface
from focal_bringup.ros.supervisor import started
from focal_core.ros.node import FocalNode

_ABSOLUTE = ("/diagnostics", "/tf", "/tf_static")
_OF_EVERY_NODE = ("rcl_interfaces", "type_description_interfaces")
_QUERIES: dict[str, tuple[Any, Any]] = {
    "topic": (
        FocalNode.get_publisher_names_and_types_by_node,
        FocalNode.get_subscriber_names_and_types_by_node,
    ),
    "service": (
        FocalNode.get_service_names_and_types_by_node,
        FocalNode.get_client_names_and_types_by_node,
    ),
    "action": (
        action.get_action_server_names_and_types_by_node,
        action.get_action_client_names_and_types_by_node,
    ),
}
"""For the nodes that offer each kind, and for those that use it."""


def interfaces() -> list[Interface]:
    """It confines this process to loopback, as a simulation is."""
    with tempfile.TemporaryDirectory(prefix="focal-") as scratch:
        options = SimOptions(memory=f"{scratch}/memory.db", record=f"{scratch}/bag")
        graph = sim_graph(options, Path(scratch))
        adopt(graph.environment)
        specs = [spec for spec in graph.nodes if spec.package != "focal_sim"]
        arguments = ["--ros-args", "--log-level", "error", "--disable-external-lib-logs"]
        for spec in specs:
            for name, value in spec.parameters.items():
                arguments += ["-p", f"{spec.executable}:{name}:='{value}'"]
        rclpy.init(args=arguments)
        try:
            # arm_sweep cannot be made without a NAOqi to call.
            with started(Graph([spec for spec in graph.nodes if spec.executable == "driver"])):
                return _survey([_made(spec.executable) for spec in specs])
        finally:
            rclpy.shutdown()


def _made(name: str) -> FocalNode:
    module = import_module(node_modules()[name])
    (kind,) = (one for one in FocalNode.__subclasses__() if one.__module__ == module.__name__)
    return kind(name)


def _survey(nodes: list[FocalNode]) -> list[Interface]:
    ends: dict[tuple[str, str, str], tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for node in sorted(nodes, key=FocalNode.get_name):
        for kind, queries in _QUERIES.items():
            for side, query in enumerate(queries):
                for name, (type_name,) in query(node, node.get_name(), "/"):
                    if "/_" not in name and not type_name.startswith(_OF_EVERY_NODE):
                        ends[name, kind, type_name][side].append(node.get_name())
    return [
        Interface(
            name if name in _ABSOLUTE else name[1:],
            "latched" if kind == "topic" and _is_latched(nodes[0], name, offering) else kind,
            type_name,
            tuple(offering) or ("outside",),
            tuple(using),
        )
        for (name, kind, type_name), (offering, using) in ends.items()
    ]


def _is_latched(node: FocalNode, topic: str, publishers: list[str]) -> bool:
    return any(
        one.qos_profile.durability == DurabilityPolicy.TRANSIENT_LOCAL
        for one in node.get_publishers_info_by_topic(topic)
        if one.node_name in publishers
    )
