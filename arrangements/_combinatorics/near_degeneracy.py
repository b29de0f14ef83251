"""Looking for a coincidence that is missed by no more than rounding.

The count works modulo a prime, where nothing is near anything, so this is a search of its own.
Along a line where hyperplanes meet, floats find the others that cross it at nearly one point, a
small prime discards those that do so exactly, and integers judge the rest. What it reports is true.
On large input it tries only a sample of the lines, so it may overlook a lone near miss.
"""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from arrangements._arrays import Bools, Floats, Ints
from arrangements._combinatorics.vectors import Vectors, dual_basis
from arrangements._exact.numbers import is_rational
from arrangements._exact.rows import Hyperplanes, Row, dot

ROUNDING_BITS = 50  # a determinant is near zero if changing entries by 2⁻⁵⁰ of each can cancel it
CROSSINGS = 2**16  # of a line with a hyperplane, in the whole sample
SUSPECT = 2.0**-44  # for the float determinant of rows of about unit length
TRIALS = 16  # suspects that are judged in integers
PRIME = 2**26 - 5  # small enough for matrix products in 64 bits


def is_near_degenerate(planes: Hyperplanes) -> bool:
    if not is_rational(planes.rows):  # whoever writes a square root has not rounded it
        return False
    vectors = Vectors.coned(planes)
    vectors = vectors.deconed() or vectors
    rows, width = vectors.rows, vectors.width
    # A nonzero determinant of short integers is at least 1, which is far from zero.
    sizes = sorted(sum(map(abs, row)) for row in rows)
    if width < 2 or width * math.prod(sizes[-width:]) < 2**ROUNDING_BITS:
        return False
    rng = np.random.default_rng(0)
    lines = _lines(len(rows), width, rng)
    line, first, second = _close_crossings(_balanced(rows), lines, rng)
    apart = are_independent(rows, lines, line, first, second, rng)
    suspects = np.column_stack([lines[line[apart]], first[apart], second[apart]])
    squares = dict.fromkeys(map(frozenset, suspects[: TRIALS * width**2].tolist()))
    return any(
        _nearly_cancels([rows[index] for index in square])
        for square in itertools.islice(squares, TRIALS)
    )


def _lines(count: int, width: int, rng: np.random.Generator) -> Ints:
    """Sets of width - 2 rows: all of them, or as many as can be afforded."""
    affordable = max(4, CROSSINGS // (count + width**2))
    if math.comb(count, width - 2) <= affordable:
        return np.array(list(itertools.combinations(range(count), width - 2)), dtype=np.int64)
    return rng.random((affordable, count)).argpartition(width - 2, axis=1)[:, : width - 2]


def _balanced(rows: Sequence[Row]) -> Floats:
    """The rows in floats, scaled so that neither a row nor a column is small throughout."""
    sizes = np.array([[entry.bit_length() or np.nan for entry in row] for row in rows])
    sizes -= np.nanmax(sizes, axis=1, keepdims=True)
    shifts = (-np.nanmedian(sizes, axis=0)).astype(int).tolist()
    widened = [[entry << shift for entry, shift in zip(row, shifts)] for row in rows]
    largest = [max(map(abs, row)) for row in widened]
    return np.array([[entry / size for entry in row] for row, size in zip(widened, largest)])


def _close_crossings(
    rows: Floats, lines: Ints, rng: np.random.Generator
) -> tuple[Ints, Ints, Ints]:
    """Lines, each with two rows that cross it side by side, the closest first."""
    frames = np.linalg.qr(rows[lines].transpose(0, 2, 1), mode="complete")[0][:, :, -2:]
    turn = np.linalg.qr(rng.normal(size=(2, 2)))[0]  # so that no special point is at infinity
    tops, bottoms = (frames @ turn).transpose(2, 0, 1) @ rows.T
    np.put_along_axis(tops, lines, np.nan, axis=1)
    with np.errstate(all="ignore"):
        order = np.argsort(tops / bottoms, axis=1)
        tops, bottoms = (np.take_along_axis(part, order, axis=1) for part in (tops, bottoms))
        gaps = np.abs(tops[:, 1:] * bottoms[:, :-1] - tops[:, :-1] * bottoms[:, 1:])
    line, place = np.nonzero(gaps < SUSPECT)
    closest = np.argsort(gaps[line, place], kind="stable")
    line, place = line[closest], place[closest]
    return line, order[line, place], order[line, place + 1]


def are_independent(
    rows: Sequence[Row],
    lines: Ints,
    line: Ints,
    first: Ints,
    second: Ints,
    rng: np.random.Generator,
) -> Bools:
    """Where a line's rows and two more are independent modulo the prime, and so in truth."""
    if not len(line):
        return np.zeros(0, dtype=bool)
    residues = np.array([[entry % PRIME for entry in row] for row in rows], dtype=np.int64)
    width = residues.shape[1]
    frames = rng.integers(PRIME, size=(len(lines), width, width))
    for pivots in lines.T:
        values = frames @ residues[pivots, :, None] % PRIME
        frames = (frames[:, 1:] * values[:, :1] - frames[:, :1] * values[:, 1:]) % PRIME
    tops, bottoms = frames.transpose(1, 0, 2) @ residues.T % PRIME
    crossed = tops[line, first] * bottoms[line, second] - tops[line, second] * bottoms[line, first]
    return crossed % PRIME != 0


def _nearly_cancels(square: Sequence[Row]) -> bool:
    """Whether the terms entry × cofactor of a nonzero determinant dwarf it."""
    growth = sum(
        dot(map(abs, row), map(abs, cofactors)) // abs(dot(row, cofactors))
        for row, cofactors in zip(square, dual_basis(square))
    )
    return growth >= 2**ROUNDING_BITS
