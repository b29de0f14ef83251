"""The methods of `Arrangement` that depend only on how its hyperplanes meet."""

from arrangements._geometry.ordered_rows import OrderedRows


class Combinatorial(OrderedRows):
    """The part of `Arrangement` that delegates to `_combinatorics`."""
