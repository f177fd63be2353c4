# An upright solid around something on the table, in the scene's frame. Metres.
geometry_msgs/Point[] footprint  # convex, at the height of the table
float64 height
