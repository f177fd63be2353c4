"""The plain data that a node graph is made of."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class NodeSpec:
    package: str
    executable: str
    parameters: dict[str, Any]


@dataclass(frozen=True)
class Graph:
    """When one node ends, all do. An environment variable that maps to None is removed."""

    nodes: list[NodeSpec]
    environment: dict[str, str | None] = field(default_factory=dict)
