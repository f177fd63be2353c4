"""The person's side of a round: the voice and keyboard nodes."""
