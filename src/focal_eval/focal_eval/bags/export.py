"""A recording as a data set of views, as the paper's Pepper set was made."""

from collections.abc import Collection, Iterator
from pathlib import Path

from focal_core.view_folders import save_view
from focal_eval.bags.recorded_round import RecordedRound
from focal_perception.localizer import Localizer


def export(
    rounds: Iterator[RecordedRound], localizer: Localizer, root: Path, kinds: Collection[str]
) -> tuple[int, int]:
    """Write `root/<class>/<object>/<look>_<kind>_<number>.png` for each object with a name.

    `kinds` are of "hand", "head" and "glance". Returns the numbers of objects and of views.
    """
    objects, count = set(), 0
    for recorded in rounds:
        scene = localizer.locate(recorded.colours, recorded.depths, recorded.body)
        for index, found in enumerate(scene.objects):
            label = recorded.name_of(found.box)
            # A track keeps the views of one object together, and so on one side of a split.
            name = recorded.object_of(found.box) or str(found.track)
            views = recorded.capture_of(found.box, index).views
            pictures = [("glance", found.crop), *((one.camera, one.picture) for one in views)]
            for number, (kind, picture) in enumerate(pictures):
                if label and kind in kinds:
                    stem = f"{recorded.colours[-1].stamp_ns}_{kind}_{number:02}"
                    save_view(root, label, name, stem, picture)
                    objects.add((label, name))
                    count += 1
    return len(objects), count
