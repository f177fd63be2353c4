import numpy as np
from support.scenes import prism_of

from focal_core.scene import TableObject
from focal_perception.tracker import Tracker
from focal_sim.block_scenes import block

RED, GREEN, BLUE, GREY, PINK = (
    (200, 30, 30),
    (30, 200, 30),
    (30, 30, 200),
    (90,) * 3,
    (250, 150, 200),
)


def table(*things, light=1.0):
    return [
        TableObject(
            np.array([0.0, 0, 20, 20]),
            (np.full((24, 24, 3), colour) * light).astype(np.uint8),
            prism_of(block(0.1, y_m, (0.06, 0.06, 0.1))),
        )
        for colour, y_m in things
    ]


def tracks(tracker, objects, stamp_ns):
    return [found.track for found in tracker.follow(objects, stamp_ns)]


def test_objects_keep_their_tracks_through_drift_dimming_moves_and_hiding():
    tracker = Tracker()
    red, green, blue = tracks(tracker, table((RED, 0), (GREEN, 0.2), (BLUE, 0.4)), 100)
    drifted = table((BLUE, 0.42), (RED, 0.02), (GREEN, 0.22), light=0.9)
    assert tracks(tracker, drifted, 200) == [blue, red, green]
    assert tracks(tracker, table((RED, 0), (GREEN, 0.2), (BLUE, 0.4)), 250) == [red, green, blue]
    assert tracks(tracker, table((RED, 0), (GREEN, 0.2)), 300) == [red, green]
    assert tracks(tracker, [], 400) == []
    tracker.follow(table((GREY, 0.7)), 450, passing=True)
    later = tracks(tracker, table((RED, 0), (GREEN, 0.2), (BLUE, -0.3), (PINK, 0.4)), 500)
    assert later[:3] == [red, green, blue] and later[3] not in (0, red, green, blue)


def test_twins_stay_apart_and_a_new_table_gets_new_tracks():
    tracker = Tracker()
    first = tracks(tracker, table((RED, 0), (RED, 0.08), (GREY, 0.4)), 100)
    assert tracks(tracker, table((RED, 0.01), (RED, 0.09), (GREY, 0.4)), 200) == first
    other = tracks(tracker, table((BLUE, 0), (PINK, 0.08), (RED, 0.6)), 300)
    assert len({*first, *other}) == 6
