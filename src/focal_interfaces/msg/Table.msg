# The table top, in the scene's frame. Metres.
geometry_msgs/Point edge_point  # the point of the top that is nearest the robot
geometry_msgs/Vector3 inward    # horizontal unit vector from that point into the table
bool edge_seen                  # false if the top runs out of the picture there
