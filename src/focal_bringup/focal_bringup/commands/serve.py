"""`focal serve`."""

import time
from typing import Annotated

import typer

from focal_bringup.commands.options import BackboneOption, MemoryOption, ProfileOption
from focal_core.settings import fields_of
from focal_teacher.page.settings import AddressSettings

_HELP = {k: f"{one.metadata['description']}." for k, one in fields_of(AddressSettings).items()}


def serve(
    host: Annotated[str, typer.Option(help=_HELP["page_host"])] = AddressSettings.page_host,
    port: Annotated[int, typer.Option(min=0, max=65535, help=_HELP["page_port"])] = 0,
    profile: ProfileOption = "default",
    memory: MemoryOption = None,
    backbone: BackboneOption = None,
) -> None:
    """Offer the page without a robot: teach from photos, see and correct the memory."""
    from focal_learner.learner import Learner
    from focal_teacher.page.desk import Desk
    from focal_teacher.page.server import REFRESH_S, serving

    learner, desk = Learner(memory, profile=profile, backbone=backbone), Desk()
    learner.current_knowledge().method.fit()
    learner.prepare()
    desk.use(learner)
    with serving(desk, AddressSettings(host, port)) as addresses:
        print(f"open {' or '.join(addresses)}", flush=True)
        while True:
            time.sleep(REFRESH_S)
            desk.refresh()
