"""A robot without a body, in the place of the localizer and arm_sweep. Its table holds drawings."""

import time
from contextlib import contextmanager

import numpy as np
from PIL import Image
from std_msgs.msg import String
from std_srvs.srv import Trigger

from focal_core.errors import FocalError
from focal_core.frames import Capture, View
from focal_core.ros.guest import serving_jobs
from focal_core.ros.node import LATCHED
from focal_core.ros.to_messages import capture_message, scene_message
from focal_core.scene import Prism, Scene, TableObject
from focal_interfaces.action import Look, Sweep
from focal_interfaces.srv import Locate
from support.pictures import drawing

KINDS = ("target", "chessboard", "tree")


class DrawnRobot:
    def __init__(self, node):
        self.table = {}
        """The kind of each track."""
        self.quick_looks = 0
        self.swept = []
        self.halted = ""
        self._tracks = 2**60  # More than a JavaScript number holds.
        self._halts = node.create_publisher(String, "focal/halted", LATCHED)
        node.serve(Locate, "focal/locate", self._locate)
        node.serve_action(Look, "focal/look", self._look)
        node.serve_action(Sweep, "focal/sweep", self._sweep)
        node.create_service(Trigger, "focal/stop", lambda *_: self.halt("someone asked for a stop"))
        node.create_service(Trigger, "focal/resume", lambda *_: self.halt(""))

    def set_table(self, *kinds):
        """Returns the new objects' tracks."""
        self.table = dict(enumerate(kinds, self._tracks + 1))
        self._tracks += len(kinds)
        self.swept = []
        return list(self.table)

    def halt(self, reason):
        self.halted = reason
        self._halts.publish(String(data=reason))
        return Trigger.Response(success=True)

    def _locate(self, request):
        self.quick_looks += request.quick
        picture, objects = Image.new("RGB", (320, 240), "tan"), []
        for place, (track, kind) in enumerate(self.table.items()):
            crop, left = drawing(kind, track).resize((80, 80)), 20 + 100 * place
            picture.paste(crop, (left, 100))
            footprint = np.array([[1, 0, 0.7], [1, 0.1, 0.7], [1.1, 0, 0.7]])
            box = np.array([left, 100, left + 80, 180])
            objects.append(TableObject(box, np.asarray(crop), Prism(footprint, 0.1), track))
        scene = Scene(objects=tuple(objects), picture=np.asarray(picture))
        return Locate.Response(scene=scene_message(scene, time.time_ns()))

    def _look(self, _):
        if self.halted:
            raise FocalError(f"halted: {self.halted}")
        return Look.Result()

    def _sweep(self, goal):
        index = goal.request.object_index
        track = goal.request.scene.objects[index].track
        self.swept.append(track)
        view = View(np.asarray(drawing(self.table[track], [track, 1])), "hand", 0, np.eye(3))
        return Sweep.Result(capture=capture_message(Capture(index, (view,))))


@contextmanager
def drawn_robot(node):
    with serving_jobs(node):
        yield DrawnRobot(node)
