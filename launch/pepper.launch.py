"""Focal with a real Pepper: ros2 launch focal_bringup pepper.launch.py."""

from focal_bringup.graph import RobotOptions, robot_graph
from focal_bringup.ros.launch_description import describe
from launch import LaunchDescription


def generate_launch_description() -> LaunchDescription:
    return describe(RobotOptions, robot_graph)
