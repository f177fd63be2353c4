"""Each part of the page, as the JSON that the browser draws it from."""

import base64
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from focal_core.arrays import Picture
from focal_core.photos import as_jpeg
from focal_learner.memory import Entry
from focal_teacher.robot import OpenQuestion, Robot, Sighting

Panel = dict[str, Any]


def robot_panel(robot: Robot, *, start_rounds: bool) -> Panel:
    status = robot.status
    return {
        "activity": status.activity,
        "views": status.views,
        # A track has 64 bits, and a JavaScript number 53.
        "attended": str(status.attended),
        "picked": str(status.picked),
        "paused": status.paused,
        "problem": "" if status.problem.startswith("halted") else status.problem,
        "halted": robot.halted,
        "said": robot.said,
        "can_start": start_rounds and robot.is_free and not robot.halted and not status.paused,
    }


def question_panel(question: OpenQuestion) -> Panel:
    pictures = [_address(picture, 320) for picture in question.pictures]
    return {"id": question.id, **asdict(question.query), "pictures": pictures}


def sighting_panel(sighting: Sighting) -> Panel:
    """Boxes are in shares of the picture's width and height."""
    height, width = sighting.picture.shape[:2]
    objects = [
        {
            "track": str(one.track),
            "box": (one.box / ([width, height] * 2)).round(4).tolist(),
            "crop": _address(one.crop, 128),
            **asdict(one.recognition),
        }
        for one in sighting.objects
    ]
    return {"picture": _address(sighting.picture, 960), "objects": objects}


def memory_panel(entries: Sequence[Entry]) -> Panel:
    """`record` has a letter for each question: its guess was right, wrong, or it had none."""
    counts = Counter(one.label for one in entries)
    latest = {one.label: one for one in entries}
    classes = [
        {"label": one.label, "count": counts[one.label], "uid": one.uid}
        for one in sorted(latest.values(), key=lambda one: -one.number)
    ]
    return {
        "classes": classes,
        "latest": asdict(entries[-1]) if entries else None,
        "record": "".join(
            "r" if one.guess == one.label else "w" if one.guess else "n"
            for one in entries
            if one.guess is not None
        ),
    }


def _address(picture: Picture, longest_side_px: int) -> str:
    jpeg = as_jpeg(picture, longest_side_px=longest_side_px)
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
