"""Pepper and a table in Gazebo, behind naoqi_driver's topics."""
