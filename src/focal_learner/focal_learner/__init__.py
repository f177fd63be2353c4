"""GBCL, acquisition, the memory and the round; the learner node."""
