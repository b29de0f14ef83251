"""A bound on a distance that knows when it says nothing."""

from dataclasses import dataclass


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
        if self.vacuous:
            reason = f"since the ball is only {self.diameter:g} across"
            return f"<Bound {self.value:.4g}: vacuous, {reason}>"
        return f"<Bound {self.value:.4g} in a ball {self.diameter:g} across>"
