"""Where the page listens. Naming it imports nothing slow."""

from dataclasses import dataclass

from focal_core.settings import setting

USUAL_PORT = 8642


@dataclass(frozen=True)
class AddressSettings:
    page_host: str = setting(
        "127.0.0.1", "The page's address; beyond loopback it needs a token", metavar="ADDRESS"
    )
    page_port: int = setting(
        0, f"The page's port; 0 takes {USUAL_PORT}, or if that is in use, any", limits=(0, 65535)
    )
