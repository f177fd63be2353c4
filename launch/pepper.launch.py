"""Focal with a real Pepper: ros2 launch focal_bringup pepper.launch.py nao_ip:=HOST."""

from launch import LaunchDescription

from focal_bringup.graph import RobotOptions, robot_graph
from focal_bringup.ros.launch_description import describe


def generate_launch_description() -> LaunchDescription:
    return describe(RobotOptions, robot_graph)
