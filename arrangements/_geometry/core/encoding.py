"""Numbers and windows as JSON, exactly, for the saved formats."""

from fractions import Fraction
from typing import Any

import numpy as np

from arrangements._exact.algebraic.elements import Algebraic
from arrangements._geometry.core.polytope import Polytope
from arrangements._geometry.core.sphere import Sphere
from arrangements._geometry.core.windows import Ball, Box, Window

_WINDOWS: dict[str, type[Window]] = {shape._kind: shape for shape in (Ball, Box, Polytope, Sphere)}


def encode(value: Any) -> Any:
    """Rationals as hexadecimal "p/q", since Python limits the length of decimal integers."""
    if isinstance(value, Fraction):
        return f"{value.numerator:#x}/{value.denominator:#x}"
    if isinstance(value, Algebraic):
        return {"algebraic": value.text}
    return [encode(part) for part in value]


def decode(value: Any) -> Any:
    if isinstance(value, str):
        numerator, denominator = value.split("/")
        return Fraction(int(numerator, 16), int(denominator, 16))
    if isinstance(value, dict):
        from arrangements._exact.algebraic.expressions import from_text

        return from_text(value["algebraic"], is_saved=True)
    return [decode(part) for part in value]


def encode_window(window: Window | None) -> dict[str, Any] | None:
    if window is None:
        return None
    return {"kind": window._kind, "arguments": encode(window._exact())}


def decode_window(described: dict[str, Any] | None, dim: int) -> Window | None:
    if described is None:
        return None
    arguments = decode(described["arguments"])
    if described["kind"] == "polytope":  # it may have no rows to show its dimension
        arguments[0] = np.array(arguments[0], dtype=object).reshape(-1, dim)
    return _WINDOWS[described["kind"]](*arguments)
