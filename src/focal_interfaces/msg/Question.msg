# The open question. One with an empty id means that none is open.
string id
string text
Scene scene
uint32 object_index  # into the scene's objects
sensor_msgs/Image[] pictures  # a few views of the object
