# The fields must stay those of the driver's message, so that the two agree on the wire.
std_msgs/Header header
string[] joint_names
float32[] joint_angles
float32 speed
uint8 relative
