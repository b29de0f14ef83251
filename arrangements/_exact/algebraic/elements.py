"""Irrational numbers that take part in arithmetic beside int and Fraction.

`AlgebraicInteger` stands to `Algebraic` as int does to Fraction: sums and products of integers are
integers, and anything else is not. A result that is rational comes back as an int or a Fraction,
so an element is never rational, and in particular never zero. Fields are joined as needed.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from operator import mul
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from arrangements._exact.algebraic.fields import Monomial, NumberField, Polynomial


class Algebraic:
    """An irrational element of a real number field."""

    def __init__(self, field: NumberField, polynomial: Polynomial) -> None:
        self.field, self.polynomial = field, polynomial
        self._precision = 128  # that last gave an approximation

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (type(self), self.field, *self.terms)

    @cached_property
    def terms(self) -> tuple[dict[Monomial, int], int]:
        """Whole coefficients, and their denominator."""
        ratios = [(m, int(x.numerator), int(x.denominator)) for m, x in self.polynomial.terms()]
        common = math.lcm(*(bottom for _, _, bottom in ratios))
        return {tuple(map(int, m)): top * (common // bottom) for m, top, bottom in ratios}, common

    def within(self, field: NumberField) -> Self:
        """The same number, in a field that has been joined to its own."""
        if field is self.field:
            return self
        return type(self)(field, field.embed(self.polynomial, self.field))

    # Arithmetic

    def _combine(self, other: Any, operation: Callable[[NumberField, Any, Any], Any]) -> Any:
        field = self.field
        if isinstance(other, int | Fraction):
            result = operation(field, self.polynomial, field.constant(other))
        elif isinstance(other, Algebraic):
            if other.field is not field:
                from arrangements._exact.algebraic.fields import joined

                field = joined(field, other.field)
            result = operation(field, self.within(field).polynomial, other.within(field).polynomial)
        else:
            return NotImplemented
        is_whole = isinstance(self, AlgebraicInteger) and isinstance(other, int | AlgebraicInteger)
        return number(field, result, is_whole)

    def __add__(self, other: Any) -> Any:
        return self._combine(other, lambda field, a, b: a + b)

    def __sub__(self, other: Any) -> Any:
        return self._combine(other, lambda field, a, b: a - b)

    def __rsub__(self, other: Any) -> Any:
        return self._combine(other, lambda field, a, b: b - a)

    def __mul__(self, other: Any) -> Any:
        if type(other) is int and other:  # most products, and they need no reducing
            return self if other == 1 else type(self)(self.field, self.polynomial * other)
        if other is self:
            return self._square
        return self._combine(other, lambda field, a, b: field.reduce(a * b))

    __radd__, __rmul__ = __add__, __mul__

    @cached_property
    def _square(self) -> Any:
        """An item's coordinates are squared for each of its bisectors."""
        return self._combine(self, lambda field, a, b: field.reduce(a * b))

    @cached_property
    def _reciprocal(self) -> Algebraic:
        return Algebraic(self.field, self.field.inverse(self.polynomial))

    def __truediv__(self, other: Any) -> Any:
        if isinstance(other, int | Fraction):
            return self * (1 / Fraction(other))
        return self * other._reciprocal if isinstance(other, Algebraic) else NotImplemented

    def __rtruediv__(self, other: Any) -> Any:
        return self._reciprocal.__mul__(other)

    def __pow__(self, exponent: int) -> Any:
        if exponent <= 1:
            return self._reciprocal**-exponent if exponent < 0 else self if exponent else 1
        half = (self * self) ** (exponent // 2)
        return half * self if exponent % 2 else half

    def __neg__(self) -> Self:
        return type(self)(self.field, -self.polynomial)

    def __abs__(self) -> Self:
        return self if self.sign > 0 else -self

    def as_integer_ratio(self) -> tuple[AlgebraicInteger, int]:
        return self.numerator, self.denominator

    @cached_property
    def numerator(self) -> AlgebraicInteger:
        return AlgebraicInteger(self.field, self.polynomial * self.denominator)

    @property
    def denominator(self) -> int:
        return self.terms[1]

    # Order and size

    def _enclosure(self, bits: int) -> tuple[int, int, int]:
        """(middle, radius, scale): the number times scale is within radius <= |middle| / 2^bits."""
        terms, denominator = self.terms
        radius = 2 * sum(map(abs, terms.values()))
        while True:
            precision = self._precision
            values = self.field.values(precision)
            middle = sum(coefficient * values[m] for m, coefficient in terms.items())
            if abs(middle) >= radius << bits:
                return middle, radius, denominator << precision
            self._precision = 2 * precision

    def approximation(self, bits: int) -> Fraction:
        """A rational that is off by less than 2^-bits of the number."""
        middle, _, scale = self._enclosure(bits + 1)
        return Fraction(middle, scale)

    def fixed_point(self, bits: int) -> int:
        """The number times 2^bits, to within 2. The exponent may be negative."""
        middle, _, scale = self._enclosure(max(bits + self.exponent + 3, 1))
        return (middle << bits) // scale if bits >= 0 else middle // (scale << -bits)

    @cached_property
    def exponent(self) -> int:
        """log₂ of the size, to within 2."""
        middle, _, scale = self._enclosure(2)
        return middle.bit_length() - scale.bit_length()

    @cached_property
    def sign(self) -> int:
        return 1 if self._enclosure(1)[0] > 0 else -1

    def _rounded(self, rounding: Callable[[int, int], Any]) -> Any:
        """An irrational is on no boundary between results, so both ends agree sooner or later."""
        bits = 64
        while True:
            middle, radius, scale = self._enclosure(bits)
            if (low := rounding(middle - radius, scale)) == rounding(middle + radius, scale):
                return low
            bits *= 2

    @cached_property
    def _float(self) -> float:
        return self._rounded(nearest_float)

    def __float__(self) -> float:
        return self._float

    def __floor__(self) -> int:
        return self._rounded(int.__floordiv__)

    def __ceil__(self) -> int:
        return math.floor(self) + 1

    def _compare(self, other: Any) -> int:
        if isinstance(other, float):
            if math.isinf(other):
                return -1 if other > 0 else 1
            other = Fraction(other)
        if isinstance(other, Algebraic) and float(self) != float(other):  # no need to join fields
            return 1 if float(self) > float(other) else -1
        gap = self - other if other else self
        return gap.sign if isinstance(gap, Algebraic) else (gap > 0) - (gap < 0)

    def __lt__(self, other: Any) -> bool:
        return self._compare(other) < 0

    def __le__(self, other: Any) -> bool:
        return self._compare(other) <= 0

    def __gt__(self, other: Any) -> bool:
        return self._compare(other) > 0

    def __ge__(self, other: Any) -> bool:
        return self._compare(other) >= 0

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Algebraic) and other.field is self.field:
            return bool(self.polynomial == other.polynomial)
        return isinstance(other, Algebraic) and self._compare(other) == 0

    def __hash__(self) -> int:
        return hash(float(self))  # which is the same in every field

    # Other forms

    @cached_property
    def _cosine_terms(self) -> dict[Monomial, int]:
        """The terms again, with an exponent k > 0 of the base standing for 2·cos(2πk / conductor).

        Powers of a cosine have long coefficients that cancel, and cosines of multiples do not.
        """
        terms, degree, found = self.terms[0], self.field.degrees[-1], {}
        for roots in sorted({monomial[:-1] for monomial in terms}):
            of_power = [terms.get((*roots, power), 0) for power in range(degree)]
            for k in range(degree):
                if total := sum(map(mul, of_power[k::2], _binomials(k, degree))):
                    found[*roots, k] = total
        return found

    @cached_property
    def house(self) -> int:
        """A bound on the size of every conjugate."""
        total = sum(
            abs(coefficient) * math.prod(map(pow, self.field.houses, (*roots, min(multiple, 1))))
            for (*roots, multiple), coefficient in self._cosine_terms.items()
        )
        return -(-total // self.denominator)

    @cached_property
    def text(self) -> str:
        """In the grammar that `expressions` reads."""
        parts = []
        for (*powers, multiple), coefficient in self._cosine_terms.items():
            factors = [f"2*cos({2 * multiple}*pi/{self.field.conductor})"] * bool(multiple)
            for (root, scale), power in zip(reversed(self.field.roots), powers):
                coefficient *= scale**power
                factors += [root.text if power == 1 else f"({root.text})**{power}"] * bool(power)
            if abs(coefficient) != 1 or not factors:
                factors.insert(0, str(Decimal(abs(coefficient))))  # str limits an int's length
            parts.append("+-"[coefficient < 0] + "*".join(factors))
        total = "".join(parts).removeprefix("+")
        return total if self.denominator == 1 else f"({total})/{Decimal(self.denominator)}"

    def to_sympy(self) -> Any:
        """A sum of multiples of one field's basis, so that SymPy's own sums cancel."""
        import sympy

        terms = (
            sympy.Rational(coefficient, self.denominator) * part
            for monomial, coefficient in self._cosine_terms.items()
            for part in _in_sympy(self.field, monomial)
        )
        return sympy.Add(*terms)

    def __repr__(self) -> str:
        return self.text


class AlgebraicInteger(Algebraic):
    """A root of a monic polynomial over ℤ. It may be arbitrarily close to zero.

    It is made with whole coefficients, but in another field they may have a small denominator.
    """

    def __floordiv__(self, divisor: Any) -> Any:
        """A division that is known to be exact, as in Bareiss's elimination. It does not round."""
        return _whole(self / divisor)

    def __rfloordiv__(self, dividend: Any) -> Any:
        return _whole(dividend / self)

    def __lshift__(self, bits: int) -> AlgebraicInteger:
        return AlgebraicInteger(self.field, self.polynomial * (1 << bits))

    @property
    def content(self) -> int:
        """A whole number that divides it: the greatest that its coefficients show."""
        return math.gcd(*self.terms[0].values())

    def bit_length(self) -> int:
        """As for an int, roughly. It is negative for a number far below one."""
        return self.exponent + 1


def number(field: NumberField, polynomial: Polynomial, is_whole: bool = False) -> Any:
    """The value of a reduced polynomial, as the simplest type that holds it."""
    if not polynomial.is_constant():
        return (AlgebraicInteger if is_whole else Algebraic)(field, polynomial)
    value = polynomial.leading_coefficient()
    if is_whole:
        return int(value.numerator)
    return Fraction(int(value.numerator), int(value.denominator))


def nearest_float(top: int, bottom: int) -> float:
    """The float nearest to top / bottom, or an infinity past the range of floats."""
    try:
        return top / bottom
    except OverflowError:
        return math.inf if (top > 0) == (bottom > 0) else -math.inf


@lru_cache(maxsize=4096)
def _binomials(k: int, degree: int) -> list[int]:
    """The coefficient of z^k in (z + 1/z)^power, for the powers k, k + 2, ... below a degree."""
    return [math.comb(power, (power - k) // 2) for power in range(k, degree, 2)]


def _whole(value: Fraction | Algebraic) -> int | AlgebraicInteger:
    if isinstance(value, Algebraic):
        return AlgebraicInteger(value.field, value.polynomial)
    return value.numerator


def _unpickled(
    kind: type[Algebraic], field: NumberField, terms: dict[Monomial, int], denominator: int
) -> Algebraic:
    return kind(field, field.from_terms(terms, denominator))


@lru_cache(maxsize=4096)
def _in_sympy(field: NumberField, monomial: Monomial) -> tuple[Any, ...]:
    """The terms of one member of the basis. SymPy turns some cosines into sums."""
    import sympy

    *powers, multiple = monomial
    angle = sympy.pi * sympy.Rational(2 * multiple, field.conductor)
    roots = zip(reversed(field.roots), powers)
    product = sympy.Mul(*((root.to_sympy() * scale) ** power for (root, scale), power in roots))
    cosine = 2 * sympy.cos(angle) if multiple else sympy.Integer(1)
    return tuple(product * term for term in sympy.Add.make_args(cosine))
