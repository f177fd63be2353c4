"""The benchmark's rows for the page's server, over HTTP on loopback. No browser draws."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

import httpx2

from focal_bringup.bench.timing import Row, repeated, timed, typical
from focal_bringup.bench.workload import Workload
from focal_bringup.confinement import unused_port
from focal_learner.learner import Learner
from focal_teacher.page.desk import Desk
from focal_teacher.page.server import serving
from focal_teacher.page.settings import AddressSettings


def rows(work: Workload) -> Iterator[Row]:
    desk = Desk()
    desk.use(Learner(work.memory(), profile=work.profile.name))
    files = [("photos", (path.name, path.read_bytes())) for path in work.photos]
    with (
        serving(desk, AddressSettings(page_port=unused_port())) as (address,),
        httpx2.Client(base_url=address, timeout=600, trust_env=False) as client,
    ):

        def panels() -> dict[str, Any]:
            with client.stream("GET", "api/events") as events:
                return json.loads(next(events.iter_lines()).removeprefix("data: "))

        def post(path: str, **content: Any) -> None:
            client.post(f"api/{path}", **content).raise_for_status()

        def answers() -> Iterator[float]:
            while True:
                answer = {"question": panels()["photos"]["id"], "text": "mug", "exact": True}
                yield timed(partial(post, "answer", json=answer))
                post("photos", files=files[:1])

        post("photos", files=files[:1])
        yield "page_open", repeated(lambda: (client.get("").raise_for_status(), panels()))
        yield "page_upload", repeated(partial(post, "photos", files=files))
        yield "page_answer", typical(answers())
