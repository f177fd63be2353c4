"""Focal's node graph, launch files and command line."""
