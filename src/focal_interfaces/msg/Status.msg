# What the learner is doing, and what it knows.
string activity  # idle, looking, a stage of Sweep, asking or returning
uint32 views     # taken so far in this sweep
uint64 attended  # the track of the object that is swept or asked about; 0 for none
uint64 picked    # the track that a person picked to come next; 0 for none
bool paused      # no further round starts
string problem   # why the latest round failed; empty if it did not
string profile
string memory    # the file's absolute path
string[] labels
uint32 lessons
