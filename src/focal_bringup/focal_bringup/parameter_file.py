"""A ROS parameter file, read so that nothing in it is silently passed over.

ROS itself ignores a misspelt node and one in another namespace, and refuses 1 for 1.0.
"""

import dataclasses
import logging
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from focal_bringup.launch_options import LaunchOptions
from focal_bringup.node_settings import node_modules, settings_of
from focal_bringup.node_spec import Graph, NodeSpec
from focal_core.errors import InputError, first_line
from focal_core.settings import Settings, fields_of, read_settings
from focal_core.spelling import UnknownNameError, near_miss

log = logging.getLogger(__name__)
_SECTION = "ros__parameters"
_EVERY_NODE = ("**", "*")
_MOST_BYTES = 10**6
_DEEPEST = 10


@dataclass(frozen=True)
class Parameter:
    node: str
    """Empty for every node that has it."""
    name: str
    value: Any


def read_parameters(path: Path, namespace: str = "") -> list[Parameter]:
    """Those for every node come first, so that a node's own win."""
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise InputError("it is larger than 1 MB")
        root = yaml.compose(path.read_bytes(), yaml.SafeLoader)
        found = [
            Parameter(node, key.value, _value(key.value, value))
            for address, section in _sections(root, ())
            if (node := _addressee(address, namespace)) is not None
            for key, value in section
        ]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"cannot use {path}: line {line}: {error.problem}") from None
    except (OSError, yaml.YAMLError, InputError) as error:
        raise InputError(f"cannot use {path}: {first_line(error)}") from None
    return sorted(found, key=lambda one: bool(one.node))


def configured(
    kind: type[Settings],
    make: Callable[[Settings], Graph],
    arguments: Mapping[str, Any],
    parameters: list[Parameter],
) -> Graph:
    """A parameter that is also an option sets that option, unless `arguments` do."""
    options = fields_of(kind)
    values = {one.name: one.value for one in parameters if one.name in options}
    graph = make(read_settings(kind, {**values, **arguments}))
    rest = [one for one in parameters if one.name not in options]
    nodes = [_with_parameters(node, rest) for node in graph.nodes]
    for one in rest:
        if not one.node and not any(one.name in node.parameters for node in nodes):
            known = [name for node in nodes for name in fields_of(settings_of(node.executable))]
            raise UnknownNameError("no node has the parameter", one.name, known)
    return dataclasses.replace(graph, nodes=nodes)


def _with_parameters(node: NodeSpec, parameters: list[Parameter]) -> NodeSpec:
    taken = dict(node.parameters)
    for one in parameters:
        if one.node not in ("", node.executable):
            continue
        kind = LaunchOptions if one.name == "use_sim_time" else settings_of(node.executable)
        if one.name in fields_of(kind):
            taken[one.name] = getattr(read_settings(kind, {one.name: one.value}), one.name)
        elif one.node:
            raise UnknownNameError(f"{one.node} has no parameter", one.name, fields_of(kind))
    return dataclasses.replace(node, parameters=taken)


def _sections(node: Any, address: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], list[Any]]]:
    if not isinstance(node, yaml.MappingNode) or len(address) > _DEEPEST:
        where = ": ".join(address[:_DEEPEST]) or "the file"
        raise InputError(f"{where} is not laid out as NODE: {_SECTION}: NAME: VALUE")
    for key, value in node.value:
        if key.value != _SECTION or not address:
            yield from _sections(value, (*address, *str(key.value).strip("/").split("/")))
        elif isinstance(value, yaml.MappingNode):
            yield address, value.value
        elif value.value:
            raise InputError(f"{address[-1]}: {_SECTION} must hold lines of NAME: VALUE")


def _addressee(address: tuple[str, ...], namespace: str) -> str | None:
    """None if the section is for other software, or for another robot."""
    *spaces, node = address
    is_here = "/".join(spaces) in ("", *_EVERY_NODE, namespace.strip("/"))
    if is_here and node in (*_EVERY_NODE, *node_modules()):
        return "" if node in _EVERY_NODE else node
    if is_here and near_miss(node, node_modules()):
        raise UnknownNameError("there is no node", node, node_modules())
    log.warning("the parameters of /%s are for no node of this launch", "/".join(address))
    return None


def _value(name: str, node: Any) -> Any:
    """As typed, since the setting knows its type better than YAML does."""
    if not isinstance(node, yaml.ScalarNode):
        raise InputError(f"{name} takes one value, not several")
    if node.tag.endswith(":null"):
        return ""
    return yaml.safe_load(node.value) if node.tag.endswith(":bool") else node.value
