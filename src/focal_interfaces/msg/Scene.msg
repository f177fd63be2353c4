# What the localizer found in one look. The stamp is the colour frame's; the frame is odom.
std_msgs/Header header
Table[<=1] table    # empty if there is none in view
TableObject[] objects
Prism[] obstacles   # everything that stands on the table, object or not
sensor_msgs/Image picture  # the head camera's, with its header
Source source
