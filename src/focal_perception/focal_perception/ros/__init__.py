"""The translation to and from ROS."""

from focal_core.missing_packages import explain_missing_packages

explain_missing_packages()
