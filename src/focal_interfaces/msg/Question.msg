# The open question. One with an empty id means that none is open.
# It comes again with the same id if a correction changes its guesses.
string id
string text
string reason     # why this object was chosen
string guess      # the name that the text offers; empty if it offers none
string[] guesses  # the nearest classes, best first
Scene scene
uint32 object_index  # into the scene's objects
sensor_msgs/Image[] pictures  # a few views of the object
