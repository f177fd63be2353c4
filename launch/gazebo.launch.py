"""Focal with a simulated Pepper: ros2 launch focal_bringup gazebo.launch.py."""

from launch import LaunchDescription

from focal_bringup.graph import SimOptions, sim_graph
from focal_bringup.ros.launch_description import describe


def generate_launch_description() -> LaunchDescription:
    return describe(SimOptions, sim_graph)
