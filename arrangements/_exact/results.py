"""Exact numbers as the caller gets them: Fractions, or SymPy's."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from arrangements._exact.algebraic.elements import Algebraic
from arrangements._exact.numbers import is_rational

if TYPE_CHECKING:
    from arrangements._exact.algebraic.fields import NumberField


def field_for_sympy(rows: Sequence[Sequence[object]]) -> "NumberField | None":
    """For `published`: ℚ if any entry is irrational, which leaves each in its own field."""
    if is_rational(rows):
        return None
    from arrangements._exact.algebraic.fields import cosine_field

    return cosine_field(1)


def published(values: Any, field: "NumberField | None") -> Any:
    """Exact numbers, in tuples of any depth, for the caller: Fractions, or SymPy's given a field.

    In one field equal numbers have equal forms, so SymPy's sums cancel without being simplified.
    """
    if isinstance(values, tuple | list):
        return tuple(published(value, field) for value in values)
    if field is None:
        return values
    import sympy

    from arrangements._exact.algebraic.fields import joined

    if isinstance(values, Algebraic):
        return values.within(joined(field, values.field)).to_sympy()
    return sympy.Rational(values.numerator, values.denominator)
