"""Killing a process while it teaches, and seeing what the memory kept."""

import os
import subprocess
import sys
import time

import numpy as np

from focal import Learner
from focal_learner.knowledge import Knowledge
from focal_learner.profiles import PROFILES

TEACH_FOR_EVER = """
import itertools, sys, numpy
from focal import Learner
learner = Learner(sys.argv[1])
for number in itertools.count():
    photo = numpy.random.default_rng(number).integers(256, size=(48, 48, 3), dtype="u1")
    print(learner.teach(f"class {number % 7}", photo).uid, flush=True)
"""


def kill_while_teaching(path, kills, *, seed):
    """Returns the lessons acknowledged, and the kills that fell inside a transaction.

    A third of the kills come at any time from the start, a third at any time among the lessons,
    and a third just after a transaction has begun.
    """
    random, acknowledged, torn = np.random.default_rng(seed), set(), 0
    journal = path.with_name(f"{path.name}-journal")
    for number in range(kills):
        command = [sys.executable, "-c", TEACH_FOR_EVER, path]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as teacher:
            said = teacher.stdout.readline() if number % 3 else ""
            time.sleep(random.uniform(0, 0.15 if said else 1.2))
            if number % 3 == 2:
                while not os.path.exists(journal) and teacher.poll() is None:  # noqa: PTH110
                    pass
                time.sleep(random.uniform(0, 0.002))
            assert teacher.poll() is None, "the teacher failed by itself"
            teacher.kill()
            acknowledged.update((said + teacher.stdout.read()).split())
        torn += journal.exists()
        memory = Learner(path).memory
        assert acknowledged <= {entry.uid for entry in memory.entries()}
        assert Knowledge(PROFILES["default"].method, memory).lesson_count >= len(acknowledged)
    return len(acknowledged), torn
