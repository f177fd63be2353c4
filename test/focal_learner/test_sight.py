import numpy as np
from support.pictures import drawing

from focal_core.frames import Capture, View
from focal_core.scene import Scene, TableObject
from focal_learner.method import Views
from focal_learner.sight import LiveGlances, SweepSight, glances_of
from focal_perception.backbones import DINOV2
from focal_perception.embedder import Embedder


def picture(*seed):
    return np.asarray(drawing("tree", seed))


def test_views_embedded_early_late_or_in_vain_give_the_same_features():
    embedder, pictures = Embedder(DINOV2), [picture(number) for number in range(5)]
    capture = Capture(0, tuple(View(one, "hand", 0, np.eye(3)) for one in pictures))
    glance, early = Views(embedder.embed([picture(9)])), SweepSight(embedder)
    for one in (pictures[3], picture(7), pictures[0]):
        early.show(one)
    late = SweepSight(embedder).views_of(capture, glance)
    assert np.array_equal(early.views_of(capture, glance).features, late.features)


def test_a_live_view_embeds_a_new_object_at_once_and_each_other_within_three_frames():
    embedder = Embedder(DINOV2)

    def is_fresh(tracks, frame):
        scene = Scene(objects=tuple(TableObject(None, picture(x, frame), None, x) for x in tracks))
        pairs = zip(live.of(scene), glances_of(embedder, scene), strict=True)
        return [np.array_equal(kept.features, new.features) for kept, new in pairs]

    live = LiveGlances(embedder)
    assert all(is_fresh([1, 2, 3, 4, 5], 0))
    later = np.array([is_fresh([1, 2, 3, 4, 5], frame) for frame in (1, 2, 3)])
    assert later.sum(axis=1).tolist() == [2, 2, 2] and later.any(axis=0).all()
    assert is_fresh([1, 2, 3, 4, 6], 4)[-1] and is_fresh([], 5) == []
