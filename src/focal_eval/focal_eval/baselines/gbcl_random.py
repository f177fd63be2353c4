"""GBCL without its acquisition."""

from focal_learner.gbcl import Gbcl
from focal_learner.method import Views


class RandomGbcl(Gbcl):
    def interest(self, views: Views) -> float:
        """Every object ties, and the round breaks ties at random."""
        return 0.0
