"""Focal on a recording: ros2 launch focal_bringup replay.launch.py bag:=FOLDER."""

from launch import LaunchDescription

from focal_bringup.graph import ReplayOptions, replay_graph
from focal_bringup.ros.launch_description import describe


def generate_launch_description() -> LaunchDescription:
    return describe(ReplayOptions, replay_graph)
