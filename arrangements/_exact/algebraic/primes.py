"""Primes modulo which every generator of a tower has a value."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from flint import fmpz, nmod_poly

Values = tuple[int, ...]  # of the last few variables, in order


def split_primes(moduli: Sequence[Any], conductor: int, below: int) -> Iterator[tuple[int, Values]]:
    """Falling primes, each with values that are simple roots of all the minimal polynomials."""
    for multiple in range(below // conductor + 1, 0, -1):
        # The cosine has a value just at the primes that are ±1 modulo its conductor.
        for prime in (multiple * conductor + 1, multiple * conductor - 1)[: min(conductor, 2)]:
            is_prime = prime < below and fmpz(prime).is_prime()
            if is_prime and (values := next(_solutions(moduli, prime, ()), None)):
                yield prime, values


def _solutions(moduli: Sequence[Any], prime: int, known: Values) -> Iterator[Values]:
    if len(known) == len(moduli):
        yield known
        return
    for root, multiplicity in specialized(moduli[-1 - len(known)], known, prime).roots():
        if multiplicity == 1:
            yield from _solutions(moduli, prime, (int(root), *known))


def specialized(modulus: Any, known: Values, prime: int) -> nmod_poly:
    """A polynomial in the one variable that comes before those with known values."""
    level = len(modulus.degrees()) - len(known) - 1
    coefficients = [0] * (int(modulus.degrees()[level]) + 1)
    for monomial, value in modulus.terms():
        coefficients[monomial[level]] += int(value) * value_of(monomial[level + 1 :], known, prime)
    return nmod_poly([x % prime for x in coefficients], prime)


def value_of(monomial: Sequence[int], values: Values, prime: int) -> int:
    return math.prod(pow(x, int(power), prime) for x, power in zip(values, monomial)) % prime
