"""A field's integers modulo primes at which every generator has a value.

Such a map keeps sums and products, so rows that are independent modulo the prime are independent.
The other way round, a number that maps to zero at several primes has a norm that their product
divides. So it is zero once that product exceeds a bound on its norm.
"""

import itertools
import math
import threading
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from arrangements._exact.algebraic.elements import AlgebraicInteger
from arrangements._exact.algebraic.fields import Monomial, NumberField
from arrangements._exact.algebraic.primes import split_primes, value_of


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
        primes = split_primes(field.moduli, field.conductor, maps[-1].prime if maps else 2**62)
        for prime, point in itertools.islice(primes, max(count - len(maps), 0)):
            maps.append(ResidueMap(prime, {m: value_of(m, point, prime) for m in field.basis}))
        return maps[:count]


def combined(maps: list[ResidueMap]) -> ResidueMap:
    """One map, modulo the product of the primes, by the Chinese remainder theorem."""
    product = math.prod(one.prime for one in maps)
    others = [product // one.prime for one in maps]
    units = [rest * pow(rest, -1, one.prime) for rest, one in zip(others, maps)]
    values = {m: sum(u * one.values[m] for u, one in zip(units, maps)) for m in maps[0].values}
    return ResidueMap(product, values)
