# One picture of an object, upright and cropped.
string HAND=hand
string HEAD=head

string camera
sensor_msgs/Image picture  # stamped as the camera frame that it was cut from
float64[9] frame_to_view   # homography from that frame's pixels to the picture's, by rows
