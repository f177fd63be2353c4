string label        # empty for an object that the robot does not know
string best         # the nearest class regardless; empty before the first lesson
float32 confidence  # from 0 to 1, that best is right
