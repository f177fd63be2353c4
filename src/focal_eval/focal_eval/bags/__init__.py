"""Recordings: reading and writing them, and learning from them again."""
