"""Focal from Python: teach from photos, recognise, and correct. It needs no ROS.

>>> learner = Learner("kitchen.db")
>>> learner.teach("mug", "front.jpg", "side.jpg")
>>> learner.recognize("other.jpg").label
'mug'
"""

from focal_core.errors import FocalError
from focal_core.labels import NOT_AN_OBJECT
from focal_core.photos import Photo
from focal_learner.learner import Learner
from focal_learner.lesson import Lesson
from focal_learner.memory import Entry, Memory
from focal_learner.method import Recognition

__all__ = [
    "NOT_AN_OBJECT",
    "Entry",
    "FocalError",
    "Learner",
    "Lesson",
    "Memory",
    "Photo",
    "Recognition",
]
