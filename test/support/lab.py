"""Gazebo and the simulated driver, with the test in the stage's place."""

from contextlib import contextmanager
from types import SimpleNamespace

import numpy as np

from focal_bringup.graph import sim_graph
from focal_bringup.node_spec import Graph
from focal_bringup.ros.supervisor import started
from focal_core.kinematics import Kinematics
from focal_core.poses import planar_pose
from focal_core.ros.calls import ActionCaller, ServiceCaller
from focal_core.ros.guest import spinning_node
from focal_interfaces.action import Look
from focal_interfaces.srv import Locate
from focal_sim.gazebo_server import running_gazebo
from focal_sim.household import household_objects
from focal_sim.layout import Placed
from focal_sim.room import TABLE_HEIGHT_M, TABLE_NEAR_M
from focal_sim.ros.truth_topics import TruthTopics
from focal_sim.world import World
from pepper_capture.naoqi import Naoqi
from pepper_capture.ros.pepper import Pepper
from pepper_capture.settings import NaoqiSettings


@contextmanager
def running_lab(folder, options, names, more=()):
    """The named nodes of the simulator's graph share the test's own confined environment."""
    specs = {one.executable: one for one in sim_graph(options, folder).nodes}
    world, kinematics = World(folder, np.random.default_rng(0)), Kinematics()
    with (
        started(Graph([*(specs[name] for name in names), *more])) as processes,
        running_gazebo(world.write(), gui=False) as gazebo,
        spinning_node() as node,
    ):

        def set_table(behind_edge_m):
            pose = planar_pose(TABLE_NEAR_M + behind_edge_m, 0, 0)
            pose[2, 3] = TABLE_HEIGHT_M
            gazebo.replace_setting(world.setting([Placed(household_objects()[-1], pose)]))

        naoqi = Naoqi(NaoqiSettings(**specs["arm_sweep"].parameters), timeout_s=90)
        robot = Pepper(node, kinematics, naoqi)
        robot.await_driver(timeout_s=90)
        yield SimpleNamespace(
            node=node,
            robot=robot,
            kinematics=kinematics,
            specs=specs,
            processes=processes,
            set_table=set_table,
            truth=TruthTopics(node),
            look=ActionCaller(node, Look, "focal/look"),
            locate=ServiceCaller(node, Locate, "focal/locate"),
        )
        naoqi.close()
