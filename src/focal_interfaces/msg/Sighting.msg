# The latest look at the table, and what the robot calls each object in it.
Scene scene
Recognition[] recognitions  # of the scene's objects
