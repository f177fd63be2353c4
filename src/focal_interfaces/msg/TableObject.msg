# One object on the table.
float32[4] box                # x0, y0, x1, y1 in the head camera's picture
sensor_msgs/Image crop        # a square of that picture around the box
geometry_msgs/Point position  # the centre of shape
Prism shape
uint64 track                  # the same in every look for as long as the object stays on the table
