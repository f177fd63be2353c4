"""Who may use the page. It can move a robot and shows a camera, so by default only this machine."""

import ipaddress
import os
import secrets
import socket
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from focal_core.errors import InputError, first_line
from focal_core.folders import data_folder

_SHORTEST_TOKEN = 16


@dataclass(frozen=True)
class Access:
    host: str
    """As the user named it."""
    token: str | None
    """None on loopback."""

    def refusal(self, headers: Mapping[str, str], *, is_visit: bool) -> str | None:
        """Why a request is not from our own page. A visit, to the page itself, changes nothing."""
        host = headers.get("host", "")
        # Another site can point a name of its own at this address.
        if not self._is_own(host):
            return "this host name is not the page's"
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return "requests from other sites are refused"
        if not is_visit and headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
            return "requests from other sites are refused"
        return None

    def admits(self, token: str) -> bool:
        return self.token is None or secrets.compare_digest(token.encode(), self.token.encode())

    def _is_own(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            machine = socket.gethostname().lower()
            names = (machine, f"{machine}.local") if self.token else ()
            if name in ("localhost", self.host.lower(), *names):
                return True
            return ipaddress.ip_address(name).is_loopback or self.token is not None
        except ValueError:
            return False


def token_file() -> Path:
    return data_folder() / "page-token"


def kept_token() -> str:
    """The same from run to run, so that a phone's page finds its way back after a restart."""
    path = token_file()
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
                file.write(secrets.token_urlsafe(18))
        token = path.read_text(encoding="utf-8-sig").strip()
    except (OSError, UnicodeError) as error:
        raise InputError(f"cannot keep the page's token in {path}: {first_line(error)}") from None
    if len(token) < _SHORTEST_TOKEN:
        raise InputError(f"the token in {path} is too short; delete that file to get a new one")
    return token
