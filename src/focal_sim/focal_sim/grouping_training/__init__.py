"""Makes the weights of focal_perception.grouping from rendered clutter. Users need not run it."""
