# What a scene was made from, so that a replay can make it again.
int64[] colour_stamps_ns
int64[] depth_stamps_ns
float64[] configuration   # joint angles, in the order of focal_core's URDF
float64[16] base_to_odom  # by rows
