"""Sweep planning and safe motion for Pepper; the arm_sweep node."""
