# What one sweep collected.
uint32 object_index  # into the scene's objects
View[] views
string out_of_reach  # why the arm took no view; empty if it did
