"""The positive roots of the finite Coxeter groups, in as many orthonormal coordinates as the rank.

Roots keep their angles and the ratios of their lengths. The common scale is chosen to make the
coordinates rational wherever some scale can.
"""

import itertools
import math
import re
import reprlib
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from arrangements._exact.numbers import over_one_denominator, real
from arrangements._geometry.arrangement import Arrangement
from arrangements.errors import InputError
from arrangements.families._equations import check_size, pairs, signed_pairs
from arrangements.families._polygons import corners

_Root = dict[int, Any]  # exact coordinates by axis; those left out are 0
_Vector = tuple[Any, ...]

_SPELLING = re.compile(r"(BC|[A-I])[ _-]*\{?([0-9]{1,99})\}? *(?:\( *([0-9]{1,99}) *\))?")
_SYNONYMS = {
    ("I", 2): ("D", 2),
    ("I", 3): ("A", 2),
    ("I", 4): ("B", 2),
    ("I", 6): ("G", 2),
    ("H", 2): ("I", 5),
}
_LEAST = {"A": 1, "B": 1, "C": 1, "BC": 1, "D": 2, "I": 2}
_EXCEPTIONAL = {"E": (6, 7, 8), "F": (4,), "G": (2,), "H": (2, 3, 4)}
_CRYSTALLOGRAPHIC = "An, Bn or Cn with n >= 1, Dn with n >= 2, E6, E7, E8, F4, G2"


def mirrors(type: Any) -> Arrangement:
    if (parsed := _parsed(type)) is None:
        raise InputError(
            f'type must name a finite Coxeter group, such as "B3" or "I2(7)", not '
            f"{reprlib.repr(type)}. The types are {_CRYSTALLOGRAPHIC}, H3, H4, I2(k) with k >= 2"
        )
    return _at_levels(*parsed, [0])


def deformation(type: str, levels: list[int]) -> Arrangement:
    """α·x = each level, for each positive root α of a crystallographic type."""
    parsed = _parsed(type)
    if parsed is None or parsed[0] in ("BC", "H", "I"):
        cause = ""
        if parsed:
            cause = ", which is not " + ("reduced" if parsed[0] == "BC" else "crystallographic")
        raise InputError(
            f'n must be a whole number or a crystallographic type, such as 3 or "B3", not '
            f"{reprlib.repr(type)}{cause}. The types are {_CRYSTALLOGRAPHIC}"
        )
    return _at_levels(*parsed, levels)


def _parsed(type: Any) -> tuple[str, int] | None:
    """The letter and the rank, or for I2(k) the letter and k."""
    text = unicodedata.normalize("NFKC", type).strip().upper() if isinstance(type, str) else ""
    if (match := _SPELLING.fullmatch(text)) is None:
        return None
    letter, number = match[1], int(match[3] or match[2])
    if (letter == "I") != bool(match[3]) or (letter == "I" and int(match[2]) != 2):
        return None
    exists = number >= _LEAST[letter] if letter in _LEAST else number in _EXCEPTIONAL[letter]
    return _SYNONYMS.get((letter, number), (letter, number)) if exists else None


def _at_levels(letter: str, n: int, levels: list[int]) -> Arrangement:
    dim, roots = n, _classical(letter, n)
    if letter in ("A", "B", "C", "BC", "D"):
        count = {"A": math.comb(n + 1, 2), "D": n * (n - 1)}.get(letter, n * n)
        check_size(dim, count * len(levels))
    else:
        vectors = _dihedral(n) if letter == "I" else _positive(_exceptional(letter, n))
        dim, roots = len(vectors[0]), (dict(enumerate(vector)) for vector in vectors)
    rows = []
    for root in roots:
        numerators, denominator = over_one_denominator(root.values())
        normal = [0] * dim
        for axis, numerator in zip(root, numerators):
            normal[axis] = numerator
        rows += [((-level * denominator, *normal), denominator) for level in levels]
    return Arrangement._of(dim, rows)


def _classical(letter: str, n: int) -> Iterator[_Root]:
    if letter == "A":
        simplex = _regular_simplex(n)
        for p, q in ((simplex[i], simplex[j]) for i, j in pairs(n + 1)):
            yield {axis: p.get(axis, 0) - q.get(axis, 0) for axis in p | q}
        return
    yield from (root for root, _ in signed_pairs(n, [-1, 1]))
    if letter != "D":
        yield from ({axis: 2 if letter == "C" else 1} for axis in range(n))


def _regular_simplex(n: int) -> list[_Root]:
    """Its n + 1 corners: rational if they can be (Schoenberg, 1937), or else with √(n + 1).

    They start as orthogonal vectors of one length in n + 1 dimensions. Householder's reflection
    takes their sum to the last axis, which is dropped. That is rational if the sum's length is.
    """
    block = _orthogonal_block(n + 1)
    starts = range(0, n + 1, len(block))
    vectors: list[_Root] = [dict(enumerate(row, start)) for start in starts for row in block]
    *total, last = [sum(column) for column in zip(*block)] * len(starts)
    gap = real(f"sqrt({sum(x * x for x in total) + last * last})", "n") - last
    for vector in vectors[-len(block) :]:
        share = vector.pop(n) / gap
        vector |= {axis: vector.get(axis, 0) + share * x for axis, x in enumerate(total)}
    return vectors


def _orthogonal_block(m: int) -> list[list[int]]:
    """Orthogonal rows of squared length m, 2 or 4 of them as divides m; or else just [1].

    They are the matrix of a complex number or a quaternion of norm m. A square m needs neither.
    """
    size = math.gcd(m, 4)
    if math.isqrt(m) ** 2 != m:
        for parts in itertools.combinations_with_replacement(range(math.isqrt(m), -1, -1), size):
            if sum(x * x for x in parts) == m:
                a, b, c, d = (*parts, 0, 0)[:4]
                rows = [[a, -b, -c, -d], [b, a, -d, c], [c, d, a, -b], [d, -c, b, a]]
                return [row[:size] for row in rows[:size]]
    return [[1]]


def _dihedral(k: int) -> list[_Vector]:
    """From each corner of a polygon to the first. Unit roots could double the field's degree."""
    _, *others = corners(k, f"I2({k})")
    return [(0, 1), *((1 - x, y) for x, y in others)]


def _exceptional(letter: str, n: int) -> list[_Vector]:
    """All the roots, of either sign."""
    half = Fraction(1, 2)
    if letter == "F":
        return _signed([*_placed(1, 4), *_placed(2, 4), (half,) * 4])
    if letter == "G":
        height = real("sqrt(3)/2", "type")
        return _signed([(1, 0), (half, height), (3 * half, height), (0, 2 * height)])
    if letter == "H":  # the corners of the 600-cell; those of H3 are its equator
        golden = real("(1+sqrt(5))/2", "type")
        entries = (golden / 2, half, (golden - 1) / 2, 0)
        orders = itertools.permutations(range(4))
        even = (p for p in orders if sum(p[i] > p[j] for i, j in pairs(4)) % 2 == 0)
        roots = _signed(
            [*_placed(1, 4), (half,) * 4, *(tuple(entries[i] for i in p) for p in even)]
        )
        return [root[:n] for root in roots if not any(root[n:])]
    roots = _signed(_placed(2, 8)) + [x for x in _signed([(half,) * 8]) if sum(x) % 2 == 0]
    if n == 6:
        scale = real("sqrt(3)", "type")
        return [(*x[:5], scale * x[5]) for x in roots if x[5] == x[6] == x[7]]
    if n == 7:  # sums and differences stretch every length by √2, and leave the last coordinate 0
        turned = ([x[i] + sign * x[i + 1] for i in (0, 2, 4, 6) for sign in (1, -1)] for x in roots)
        return [tuple(x[:7]) for x in turned if not x[7]]
    return roots


def _placed(ones: int, dim: int) -> Iterator[_Vector]:
    """The vectors of zeros and that many ones."""
    chosen = itertools.combinations(range(dim), ones)
    return (tuple(int(axis in some) for axis in range(dim)) for some in chosen)


def _signed(vectors: Iterable[_Vector]) -> list[_Vector]:
    """With every choice of signs."""
    choices = ([(x, -x) if x else (x,) for x in vector] for vector in vectors)
    return [signed for choice in choices for signed in itertools.product(*choice)]


def _positive(roots: Sequence[_Vector]) -> list[_Vector]:
    """Those whose first nonzero coordinate is."""
    return [root for root in roots if next(filter(None, root)) > 0]
