"""The person's side of a round: the voice, keyboard and page nodes."""
