"""The translation to and from ROS."""
