"""A field's integers modulo primes at which every generator has a value.

Such a map keeps sums and products, so rows that are independent modulo the prime are independent.
The other way round, a number that maps to zero at several primes has a norm that their product
divides. So it is zero once that product exceeds a bound on its norm.
"""

import math
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from flint import fmpz, nmod_poly

from arrangements._exact.algebraic.elements import AlgebraicInteger
from arrangements._exact.algebraic.fields import Monomial, NumberField


@dataclass(frozen=True)
class ResidueMap:
    prime: int
    values: dict[Monomial, int]  # of the field's basis

    def __call__(self, entry: int | AlgebraicInteger) -> int:
        if isinstance(entry, int):
            return entry % self.prime
        terms, denominator = entry.terms
        total = sum(x * self.values[m] for m, x in terms.items())
        return total * pow(denominator, -1, self.prime) % self.prime


_found: WeakKeyDictionary[NumberField, list[ResidueMap]] = WeakKeyDictionary()
_lock = threading.Lock()


def residue_maps(field: NumberField, count: int) -> list[ResidueMap]:
    """For the largest primes below 2⁶² that have one."""
    with _lock:
        maps = _found.setdefault(field, [])
        candidates = _primes_below(maps[-1].prime if maps else 2**62, field.conductor)
        while len(maps) < count:
            prime = next(candidates)
            if point := next(_solutions(field, prime, ()), None):
                values = {m: _monomial(point, m, prime) for m in field.basis}
                maps.append(ResidueMap(prime, values))
        return maps[:count]


def _primes_below(bound: int, conductor: int) -> Iterator[int]:
    """Those that are ±1 modulo the conductor, since just they give the cosine a value."""
    for multiple in range(bound // conductor + 1, 0, -1):
        for candidate in (multiple * conductor + 1, multiple * conductor - 1)[: min(conductor, 2)]:
            if candidate < bound and fmpz(candidate).is_prime():
                yield candidate


def _solutions(field: NumberField, prime: int, known: Monomial) -> Iterator[Monomial]:
    """Values of all the variables that solve their equations, given those of the last few."""
    level = len(field.moduli) - len(known) - 1
    if level < 0:
        yield known
        return
    coefficients = [0] * (field.degrees[level] + 1)
    for monomial, value in field.moduli[level].terms():
        coefficients[monomial[level]] += int(value) * _monomial(known, monomial[level + 1 :], prime)
    for root, _ in nmod_poly([x % prime for x in coefficients], prime).roots():
        yield from _solutions(field, prime, (int(root), *known))


def _monomial(point: Monomial, exponents: Monomial, prime: int) -> int:
    return math.prod(pow(x, int(power), prime) for x, power in zip(point, exponents)) % prime


def combined(maps: list[ResidueMap]) -> ResidueMap:
    """One map, modulo the product of the primes, by the Chinese remainder theorem."""
    product = math.prod(one.prime for one in maps)
    others = [product // one.prime for one in maps]
    units = [rest * pow(rest, -1, one.prime) for rest, one in zip(others, maps)]
    values = {m: sum(u * one.values[m] for u, one in zip(units, maps)) for m in maps[0].values}
    return ResidueMap(product, values)
