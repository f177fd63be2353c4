"""A robot without physics, for the faults that the simulator does not have."""

import time

import numpy as np

from focal_core.body import Body
from focal_core.pepper import STANDING


class Puppet:
    """A robot that is wherever it was last told to be, unless it is limp."""

    def __init__(self, kinematics, *, limp=False):
        self.kinematics, self.limp = kinematics, limp
        self.configuration = kinematics.configuration(STANDING)
        self.base_to_odom = np.eye(4)
        self.sent, self.stopped = [], False

    def read(self):
        return Body(self.configuration.copy(), self.base_to_odom)

    def set_angles(self, names, angles, speed_share):
        self.sent.append((time.monotonic(), angles[0]))
        if not self.limp:
            self.configuration[self.kinematics.indices(names)] = angles

    def move_to(self, goal_to_base):
        self.base_to_odom = self.base_to_odom @ goal_to_base

    def stop_base(self):
        self.stopped = True
