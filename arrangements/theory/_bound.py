"""A bound on a distance that knows when it says nothing."""

from dataclasses import dataclass

from arrangements._text import as_typed, at_most, between


@dataclass(frozen=True)
class Bound:
    """An upper bound, `value`, on a distance within a ball of the given `diameter`.

    >>> bound = ar.theory.upper_bound(1000, 2)
    >>> bound
    <Bound 7.346: vacuous, since the ball is only 2 across>
    >>> min(float(bound), bound.diameter)
    2.0
    """

    value: float
    diameter: float

    @property
    def vacuous(self) -> bool:
        """Whether any two points of the ball meet the bound anyway.

        >>> ar.theory.upper_bound(1000, 2).vacuous, ar.theory.upper_bound(10**6, 2).vacuous
        (True, False)
        """
        return self.value >= self.diameter

    def __float__(self) -> float:
        return self.value

    def __repr__(self) -> str:
        across = as_typed(self.diameter)
        if self.vacuous:
            reason = f"since the ball is only {across} across"
            return f"<Bound {at_most(self.value, 4)}: vacuous, {reason}>"
        _, value = between(self.value, self.value, self.diameter, digits=4)
        return f"<Bound {value} in a ball {across} across>"
