"""Focal with a simulated Pepper: ros2 launch focal_bringup gazebo.launch.py."""

from focal_bringup.graph import SimOptions, sim_graph
from focal_bringup.ros.launch_description import describe
from launch import LaunchDescription


def generate_launch_description() -> LaunchDescription:
    return describe(SimOptions, sim_graph)
