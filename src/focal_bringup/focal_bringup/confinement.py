"""Keeping a simulation's messages away from any real robot."""

import os
import random
import socket
import uuid
from collections.abc import Mapping
from pathlib import Path

import psutil

from focal_core.errors import FocalError

_DOMAINS = range(1, 102)
"""Those whose ports lie below Linux's ephemeral range, without the default."""
_FIRST_PORT = 7400
_PORTS_A_DOMAIN = 250


def confined_environment() -> dict[str, str | None]:
    """Variables that hold DDS and Gazebo to loopback, in a domain and a partition of their own."""
    profile = str(Path(__file__).with_name("loopback.xml"))
    return {
        "ROS_DOMAIN_ID": str(unused_domain()),
        "RMW_IMPLEMENTATION": "rmw_fastrtps_cpp",
        "FASTRTPS_DEFAULT_PROFILES_FILE": profile,
        "FASTDDS_DEFAULT_PROFILES_FILE": profile,
        # LOCALHOST would add a transport that listens on every interface, and still talks to a
        # remote node that lists this machine as a peer.
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SYSTEM_DEFAULT",
        "ROS_LOCALHOST_ONLY": None,
        "ROS_STATIC_PEERS": None,
        "ROS_DISCOVERY_SERVER": None,
        "FASTDDS_ENVIRONMENT_FILE": None,
        "SKIP_DEFAULT_XML_FILE": None,
        "GZ_IP": "127.0.0.1",
        "GZ_PARTITION": f"focal-{uuid.uuid4().hex}",
        "GZ_RELAY": None,
    }


def adopt(environment: Mapping[str, str | None]) -> None:
    """For this process, before it starts a node, and for its children."""
    for name, value in environment.items():
        os.environ.pop(name, "") if value is None else os.environ.update({name: value})


def unused_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def unused_domain() -> int:
    """Neither the user's domain, nor one in which any node runs on this machine."""
    ports = {one.laddr[1] for one in psutil.net_connections("udp") if one.laddr}
    used = {(port - _FIRST_PORT) // _PORTS_A_DOMAIN for port in ports}
    own = os.environ.get("ROS_DOMAIN_ID", "").strip().lstrip("0")
    free = [domain for domain in _DOMAINS if domain not in used and str(domain) != own]
    if not free:
        raise FocalError("every ROS domain is in use on this machine")
    return random.SystemRandom().choice(free)
