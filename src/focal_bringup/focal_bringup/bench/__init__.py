"""`focal bench`: a module for each interface, whose `rows` times its features on a workload."""
