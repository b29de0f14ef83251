"""Operations that Python and compiled code spell differently.

Signed overflow is undefined in compiled code, since Numba marks `+`, `-` and `*` as never wrapping.
So arithmetic that is meant to wrap goes through the functions on words here, which `jit` replaces
by machine instructions. A word is 64 bits, held as a signed integer.
"""

import decimal
import math
from typing import Any

from arrangements._kernels.runtime.linking import register

_SIGN, _WORD = 1 << 63, (1 << 64) - 1


def wrapping_multiply(a: int, b: int) -> int:
    """a·b modulo 2⁶⁴."""
    return (int(a) * int(b) + _SIGN & _WORD) - _SIGN


def high_word(a: int, b: int, c: int, d: int) -> int:
    """(a·b + c·d) >> 64, on unsigned words, for a result below 2⁶³."""
    return (int(a) & _WORD) * (int(b) & _WORD) + (int(c) & _WORD) * (int(d) & _WORD) >> 64


def count_bits(word: int) -> int:
    return (int(word) & _WORD).bit_count()


def root(value: Any) -> Any:
    """The square root, or 0 for a value that rounding has made negative."""
    return decimal.Decimal(max(value, 0)).sqrt()


def angle(y: Any, x: Any) -> Any:
    """atan2(y, x)."""
    from mpmath import libmp

    bits = 4 * decimal.getcontext().prec
    legs = (libmp.from_rational(*leg.as_integer_ratio(), bits) for leg in (y, x))
    top, bottom = libmp.to_rational(libmp.mpf_atan2(*legs, bits))
    return decimal.Decimal(int(top)) / int(bottom)


def _float_root(value: float) -> float:
    return math.sqrt(0.0 if value < 0 else value)


def _float_angle(y: float, x: float) -> float:
    return math.atan2(y, x)


register(root, _float_root, allocates=False, inline=True)
register(angle, _float_angle, allocates=False, inline=True)
