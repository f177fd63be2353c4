"""Serving the page from a background thread."""

import ipaddress
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import quote

import psutil
import uvicorn

from focal_core.errors import InputError, trying_to
from focal_teacher.page.access import Access, kept_token
from focal_teacher.page.app import make_app
from focal_teacher.page.desk import Desk
from focal_teacher.page.guard import Guard
from focal_teacher.page.settings import USUAL_PORT, AddressSettings

REFRESH_S = 0.1
"""How often to look for what other processes have done to the memory."""


@contextmanager
def serving(desk: Desk, settings: AddressSettings) -> Iterator[list[str]]:
    """Gives the addresses to open. They may hold the token, so keep them out of any log."""
    with _listener(settings) as listener:
        host, port = listener.getsockname()[:2]
        token = None if ipaddress.ip_address(host).is_loopback else kept_token()
        app = Guard(make_app(desk), Access(settings.page_host, token))
        config = uvicorn.Config(
            app, ws="none", lifespan="off", log_level="error", timeout_graceful_shutdown=1
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        desk.refresh()
        thread.start()
        try:
            query = f"?token={quote(token)}" if token else ""
            yield [f"http://{name}:{port}/{query}" for name in _names_of(host)]
        finally:
            desk.board.close()
            server.should_exit = True
            thread.join(timeout=2)


def _listener(settings: AddressSettings) -> socket.socket:
    host = settings.page_host
    if not host.strip():
        raise InputError("the page's host is empty; use 127.0.0.1, or 0.0.0.0 for every network")

    def listen(port: int) -> socket.socket:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
        # Else each small reply waits 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        return listener

    if not settings.page_port:
        with suppress(OSError):
            return listen(USUAL_PORT)
    with trying_to(f"serve the page on {host}"):
        return listen(settings.page_port)


def _names_of(host: str) -> list[str]:
    """A phone cannot open 0.0.0.0; it needs an address that this machine has on its network."""
    names = [host]
    if ipaddress.ip_address(host).is_unspecified:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        cards = psutil.net_if_addrs().values()
        names = [one.address for card in cards for one in card if one.family == family]
    return [f"[{name}]" if ":" in name else name for name in names if "%" not in name]
