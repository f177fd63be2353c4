# What an object is called. A later name for the same box of the same scene replaces an earlier one.
int64 scene_stamp_ns
float32[4] box  # x0, y0, x1, y1 in the head camera's picture
string text     # empty if the question was skipped, or its lesson taken back
string object   # the simulator's own name for a true object; empty for an answer
