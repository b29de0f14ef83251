"""`Arrangement`, the front of the geometry."""

from arrangements._geometry.combinatorial import Combinatorial


class Arrangement(Combinatorial):
    """Hyperplanes."""
