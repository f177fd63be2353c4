"""A robot without physics or a network, for the logic of motion."""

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
        self.sent, self.moves, self.stopped = [], [], False
        self.celsius = 40.0

    def read(self):
        return Body(self.configuration.copy(), self.base_to_odom)

    last_heard = read

    def is_heard(self):
        return True

    def set_angles(self, names, angles, speed_share):
        self.sent.append((time.monotonic(), angles[0]))
        if not self.limp:
            self.configuration[self.kinematics.indices(names)] = angles

    def arm_was_slowed(self):
        return False

    def hottest_joint(self):
        return "RElbowYaw", self.celsius

    def move_to(self, goal_to_base, speed_m_s):
        self.moves.append(speed_m_s)
        if not self.limp:
            self.base_to_odom = self.base_to_odom @ goal_to_base

    def is_driving(self):
        return False

    is_blocked = is_driving

    def stop_base(self):
        self.stopped = True
