"""Real algebraic numbers from text and from SymPy. Text is parsed here, and never run as Python.

    sum       product, with + or - between
    product   signed, with * or / between
    signed    + or - or √ before a signed, or else a power
    power     atom, perhaps followed by ** or ^ and a signed
    atom      a number, pi, a sum in brackets, or a function of one

Every error's message goes on from the words "the number, which".
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

from arrangements._exact.algebraic import functions
from arrangements._exact.algebraic.elements import Algebraic
from arrangements._exact.algebraic.functions import Real
from arrangements.errors import InputError, LimitError

MAX_DIGITS = 10_000  # of any value on the way to the result
_DEEPEST = 50  # brackets and powers within each other
_TOKEN = re.compile(r"\s*((?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|[a-z_]\w*|\*\*|\S)")
_SPELLINGS = str.maketrans({"−": "-", "π": " pi ", "×": "*", "·": "*"})
_GRAMMAR = (
    "exact numbers are made of + - * / **, sqrt, cbrt, and cos, sin or tan of a multiple of pi"
)
_NOT_REAL = "is complex, but must be real"


@dataclass(frozen=True)
class _Angle:
    """A nonzero rational multiple of π, which is of use only inside a cosine or the like."""

    multiple: Fraction


_Value = Real | _Angle


def _real(value: _Value) -> Real:
    if isinstance(value, _Angle):
        raise InputError("has pi outside cos, sin or tan, and pi is not an algebraic number")
    return value


def _angle(multiple: Real) -> _Value:
    if isinstance(multiple, Algebraic):
        raise InputError("has an irrational multiple of pi")
    return _Angle(multiple) if multiple else Fraction(0)


def _digits(value: Real) -> float:
    top = value.numerator if isinstance(value, Fraction) else value.numerator.house
    return math.log10(max(abs(top), value.denominator))


class _Arithmetic:
    """The operations. Each refuses before it starts work that would be too long."""

    def __init__(self, max_digits: float) -> None:
        self._max_digits = max_digits

    def check(self, digits: float) -> None:
        if digits > self._max_digits:
            raise LimitError(f"passes the limit of {MAX_DIGITS:,} digits")

    def _checked(self, value: Real) -> Real:
        self.check(_digits(value))
        return value

    def _check_norm(self, value: Real) -> None:
        """An inverse or a root goes by way of the product of all the conjugates."""
        self.check(_digits(value) * (value.field.degree / 2 if isinstance(value, Algebraic) else 1))

    def add(self, a: _Value, b: _Value) -> _Value:
        if isinstance(a, _Angle) and isinstance(b, _Angle):
            return _angle(self._checked(a.multiple + b.multiple))
        return self._checked(_real(a) + _real(b)) if a and b else a or b

    def multiply(self, a: _Value, b: _Value) -> _Value:
        a, b = (b, a) if isinstance(b, _Angle) else (a, b)
        if isinstance(a, _Angle):
            return _angle(self._checked(a.multiple * _real(b)))
        return self._checked(a * _real(b))

    def divide(self, a: _Value, b: _Value) -> _Value:
        if isinstance(a, _Angle) and isinstance(b, _Angle):
            return a.multiple / b.multiple
        return self.multiply(a, self.power(b, Fraction(-1)))

    def power(self, base: _Value, exponent: _Value) -> Real:
        base = _real(base)
        if not isinstance(exponent, Fraction):
            raise InputError("has an irrational exponent")
        if exponent < 0 and base == 0:
            raise InputError("divides by zero")
        if exponent.denominator > 1 and base < 0:
            raise InputError(_NOT_REAL + "; cbrt takes the real root" * (exponent.denominator == 3))
        if exponent.denominator > 1 or exponent < 0:
            self._check_norm(base)
            base = 1 / base if exponent < 0 else base
            self.check(math.log10(base.denominator) * min(exponent.denominator - 1, 256))
            base = functions.root(base, exponent.denominator)
        result: Real = Fraction(1)
        for bit in f"{abs(exponent.numerator):b}":
            result = self._checked(result * result * (base if bit == "1" else 1))
        return result

    def call(self, name: str, argument: _Value) -> _Value:
        if name == "sqrt":
            return self.power(argument, Fraction(1, 2))
        if name == "cbrt":
            sign = -1 if _real(argument) < 0 else 1
            return sign * self.power(sign * _real(argument), Fraction(1, 3))
        if argument and not isinstance(argument, _Angle):
            raise InputError(
                f"is not algebraic: {name} takes a rational multiple of pi, as in {name}(2*pi/5)"
            )
        turn = argument.multiple if isinstance(argument, _Angle) else Fraction(0)
        top, bottom = _RATIOS[name]
        return self.divide(top(turn), bottom(turn))


def _one(angle: Fraction) -> Real:
    return Fraction(1)


_RATIOS: dict[str, tuple[Callable[[Fraction], Real], ...]] = {
    "cos": (functions.cosine, _one),
    "sin": (functions.sine, _one),
    "tan": (functions.sine, functions.cosine),
    # SymPy makes these of its own accord.
    "cot": (functions.cosine, functions.sine),
    "sec": (_one, functions.cosine),
    "csc": (_one, functions.sine),
}
_FUNCTIONS = ("sqrt", "cbrt", "cos", "sin", "tan")


@lru_cache(maxsize=4096)
def from_text(text: str, is_saved: bool = False) -> Real:
    """The value of an expression. One that the package saved may be of any length."""
    tokens = _TOKEN.findall(text.lower().translate(_SPELLINGS).strip())
    known = {"pi", *_FUNCTIONS, *["root"] * is_saved}
    for token in tokens:
        if token in ("i", "j"):
            raise InputError(_NOT_REAL)
        if (token[0].isalpha() or token[0] == "_") and token not in known:
            raise InputError(f"has the unknown name {token[:30]!r}: {_GRAMMAR}")
    return _Parser(tokens, _Arithmetic(math.inf if is_saved else MAX_DIGITS)).whole()


class _Parser:
    """Recursive descent, by the grammar above."""

    def __init__(self, tokens: list[str], arithmetic: _Arithmetic) -> None:
        self._left, self._do, self._depth = ["", *reversed(tokens)], arithmetic, 0

    def _take(self, *wanted: str) -> str | None:
        return self._left.pop() if self._left[-1] in wanted else None

    def _unexpected(self, wanted: str) -> InputError:
        found = f"has {self._left[-1][:30]!r}" if self._left[-1] else "ends"
        return InputError(f"{found} where {wanted} should be")

    def _expect(self, token: str, wanted: str) -> None:
        if self._take(token) is None:
            raise self._unexpected(wanted)

    def whole(self) -> Real:
        value = self._sum()
        self._expect("", "an operator such as *")
        return _real(value)

    def _sum(self) -> _Value:
        value = self._product()
        while self._left[-1] in ("+", "-"):  # the sign goes with the next term
            value = self._do.add(value, self._product())
        return value

    def _product(self) -> _Value:
        value = self._signed()
        while operator := self._take("*", "/"):
            operation = self._do.multiply if operator == "*" else self._do.divide
            value = operation(value, self._signed())
        return value

    def _signed(self) -> _Value:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise LimitError(f"is nested more deeply than the limit of {_DEEPEST}")
        if sign := self._take("+", "-"):
            value = self._do.multiply(Fraction(f"{sign}1"), self._signed())
        elif self._take("√"):
            value = self._do.call("sqrt", self._signed())
        else:
            value = self._atom()
            if self._take("**", "^"):
                value = self._do.power(value, self._signed())
        self._depth -= 1
        return value

    def _atom(self) -> _Value:
        if self._take("pi"):
            return _Angle(Fraction(1))
        if re.match(r"\.?[0-9]", self._left[-1]):
            digits, _, exponent = self._left.pop().partition("e")
            scale = self._do.power(Fraction(10), Fraction(Decimal(exponent or 0)))
            return self._do.multiply(Fraction(Decimal(digits)), scale)
        name = self._take(*_FUNCTIONS, "root")
        self._expect("(", "a bracket" if name else "a number")
        arguments = [self._sum()]
        while name == "root" and self._take(","):
            arguments.append(self._sum())
        self._expect(")", "an operator or a closing bracket")
        if name == "root":
            rank, *coefficients = (math.floor(_real(argument)) for argument in arguments)
            return functions.polynomial_root(coefficients, rank)
        return self._do.call(name, arguments[0]) if name else arguments[0]


def from_sympy(expression: Any) -> Real:
    return _real(_walk(expression, _Arithmetic(math.inf if expression.is_Atom else MAX_DIGITS), 0))


def _walk(node: Any, do: _Arithmetic, depth: int) -> _Value:
    import sympy

    if depth > _DEEPEST:
        raise LimitError(f"is nested more deeply than the limit of {_DEEPEST}")
    if node.is_Rational or node.is_Float:
        exact = sympy.Rational(node)
        return Fraction(int(exact.p), int(exact.q))
    if node is sympy.pi:
        return _Angle(Fraction(1))
    if node is sympy.I or (isinstance(node, sympy.CRootOf) and not node.is_real):
        raise InputError(_NOT_REAL)
    if isinstance(node, sympy.CRootOf):
        return functions.polynomial_root([*map(int, node.poly.all_coeffs()[::-1])], node.index)
    if isinstance(node, sympy.AlgebraicNumber):
        return _walk(node.as_expr(), do, depth + 1)
    if node in (sympy.GoldenRatio, sympy.TribonacciConstant):
        return _walk(node.expand(func=True), do, depth + 1)
    name = type(node).__name__
    if not (node.is_Add or node.is_Mul or node.is_Pow or name in _RATIOS or name == "Abs"):
        part = name if node.args else str(node)
        raise InputError(f"has {part[:30]!r}, so it is no real algebraic number: {_GRAMMAR}")
    parts = [_walk(part, do, depth + 1) for part in node.args]
    if name in _RATIOS:
        return do.call(name, parts[0])
    if name == "Abs":
        return max(_real(parts[0]), -_real(parts[0]))
    return reduce(do.add if node.is_Add else do.multiply if node.is_Mul else do.power, parts)
