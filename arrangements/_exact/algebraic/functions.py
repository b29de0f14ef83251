"""Roots, cosines and the like, whose values are algebraic, and putting numbers in one field."""

import dataclasses
import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from flint import fmpz

from arrangements._exact.algebraic import fields
from arrangements._exact.algebraic.elements import Algebraic, AlgebraicInteger, number
from arrangements._exact.algebraic.fields import Generator, NumberField, Polynomial

Real = Fraction | Algebraic


@dataclass(frozen=True)
class Radical:
    """The positive root of y^index = radicand."""

    text: str
    radicand: int | AlgebraicInteger = dataclasses.field(compare=False)
    index: int = dataclasses.field(compare=False)

    @property
    def field(self) -> NumberField:
        return fields.cosine_field(1) if isinstance(self.radicand, int) else self.radicand.field

    @property
    def house(self) -> int:
        size = self.radicand if isinstance(self.radicand, int) else self.radicand.house
        return int(fmpz(size).root(self.index)) + 1

    def equation(self, field: NumberField) -> list[Polynomial]:
        if isinstance(self.radicand, int):
            constant = field.constant(self.radicand)
        else:
            constant = self.radicand.within(field).polynomial
        return [-constant, *[field.constant(0)] * (self.index - 1), field.constant(1)]

    def fixed_point(self, bits: int) -> int:
        radicand, shift = self.radicand, self.index * (bits + 2)
        scaled = radicand << shift if isinstance(radicand, int) else radicand.fixed_point(shift)
        return int(fmpz(max(scaled, 0)).root(self.index)) >> 2

    def to_sympy(self) -> Any:
        import sympy

        radicand = self.radicand if isinstance(self.radicand, int) else self.radicand.to_sympy()
        return sympy.Pow(radicand, sympy.Rational(1, self.index))


@dataclass(frozen=True)
class PolynomialRoot:
    """A real root, counted from the lowest, of an irreducible monic polynomial over ℤ."""

    coefficients: tuple[int, ...]  # lowest first
    rank: int

    @property
    def field(self) -> NumberField:
        return fields.cosine_field(1)

    @property
    def text(self) -> str:
        return f"root({', '.join(str(Decimal(x)) for x in (self.rank, *self.coefficients))})"

    @property
    def house(self) -> int:
        """Fujiwara's bound."""
        lower = enumerate(reversed(self.coefficients[:-1]), start=1)
        return 2 * max(int(fmpz(abs(x)).root(index)) + 1 for index, x in lower)

    def equation(self, field: NumberField) -> list[Polynomial]:
        return list(map(field.constant, self.coefficients))

    def fixed_point(self, bits: int) -> int:
        import sympy

        scale, near = self.to_sympy().as_coeff_Mul()  # SymPy may take a factor out of the root
        value = scale * near.eval_rational(dx=sympy.Rational(1, 2 << bits) / abs(scale))
        return (int(value.p) << bits) // int(value.q)

    def to_sympy(self) -> Any:
        import sympy

        return sympy.CRootOf(sympy.Poly(self.coefficients[::-1], sympy.Symbol("x")), self.rank)


def _value(generator: Generator) -> Real:
    field = fields.extended(generator.field, generator)
    return number(field, field.member(generator))


def root(value: Real, index: int = 2) -> Real:
    """The real root of a number that is not negative."""
    if value in (0, 1):
        return value
    for prime in range(2, 2 * fields.MAX_DEGREE):
        while index % prime == 0:
            value, index = _prime_root(value, prime), index // prime
    if index > 1:
        raise fields.too_high()
    return value


def _prime_root(value: Real, index: int) -> Real:
    top, bottom = value.as_integer_ratio()
    if (lower := int(fmpz(bottom).root(index))) ** index != bottom:
        top, lower = top * bottom ** (index - 1), bottom
    if isinstance(top, int) and (upper := int(fmpz(top).root(index))) ** index == top:
        return Fraction(upper, lower)
    inside = Decimal(top) if isinstance(top, int) else top.text
    text = f"sqrt({inside})" if index == 2 else f"({inside})**(1/{index})"
    return _value(Radical(text, top, index)) / lower


def polynomial_root(coefficients: Sequence[int], rank: int) -> Real:
    """Of an irreducible polynomial, lowest coefficient first, whose leading one is positive."""
    *lower, leading = coefficients
    monic = [x * leading ** (len(lower) - 1 - power) for power, x in enumerate(lower)]
    return _value(PolynomialRoot((*monic, 1), rank)) / leading


@lru_cache(maxsize=4096)
def cosine(multiple_of_pi: Fraction) -> Real:
    turns = multiple_of_pi / 2 % 1
    if turns.denominator % 4 == 2:  # half a turn on, the denominator is odd, with the same field
        return -cosine(multiple_of_pi + 1)
    field = fields.cosine_field(turns.denominator)
    return number(field, field.cosine(turns.numerator) / 2)


def sine(multiple_of_pi: Fraction) -> Real:
    return cosine(Fraction(1, 2) - multiple_of_pi)


def common_field(values: Sequence[Algebraic]) -> NumberField:
    every = list(dict.fromkeys(value.field for value in values))
    field = fields.cosine_field(math.lcm(*(one.conductor for one in every)))
    for other in sorted(every, key=lambda one: -len(one.roots)):
        field = fields.joined(field, other)
    return field
