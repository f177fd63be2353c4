"""Seeded features that group into classes, objects and views as a backbone's do."""

import numpy as np

from focal_core.poses import unit
from focal_eval.features import Features
from focal_learner.method import Views

SIZE = 96


def views_of(class_number, object_number, *, count=12, length=1.0, with_glance=False):
    def direction(*seed, shape=SIZE):
        return unit(np.random.default_rng(seed).standard_normal(shape))

    rows = (
        direction(0, class_number)
        + 0.4 * direction(1, class_number, object_number)
        + 0.4 * direction(2, class_number, object_number, shape=(count, SIZE))
    )
    return Views((length * unit(rows)).astype(np.float32), with_glance=with_glance)


def examples(classes, objects, **options):
    return [(f"c{c}", views_of(c, o, **options)) for o in range(objects) for c in range(classes)]


def feature_set(classes=4, train=4, test=2, length=1.0):
    objects = examples(classes, train + test, length=length)
    rows = np.vstack([views.features for _, views in objects])
    starts = np.arange(len(objects) + 1) * len(objects[0][1].features)
    return Features(rows, starts, [label for label, _ in objects], classes * train)
