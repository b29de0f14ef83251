"""Rows in the form that the exact predicates take: in floats for the filter, and as integers."""

import math
from collections.abc import Sequence

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._exact.frames import Frame
from arrangements._exact.numbers import field_of
from arrangements._exact.rows import Row, approximated, fixed_point, house_bits
from arrangements._kernels.arithmetic import modular, separation
from arrangements._kernels.arithmetic.modular import Integers
from arrangements._kernels.arithmetic.predicates import PredicateData

_MOST_LIMBS = 2000  # of a determinant of approximations, and so about the number of primes


def predicate_data(
    rows: Sequence[Row], pairs: Ints, frame: Frame, axes: list[int], stretch: list[int]
) -> PredicateData:
    """For determinants on some axes. Floats are taken in the frame, each axis times 2^stretch.

    That multiplies every determinant by one positive number, so they keep their signs.
    """
    columns, shifts = [0, *(axis + 1 for axis in axes)], [0, *stretch]
    width, diagonal = (
        len(columns),
        frame.rows(list(map(tuple, np.eye(len(shifts), dtype=int).tolist()))),
    )
    gain = sum(math.log2(diagonal[k][k]) + shifts[k] for k in columns)
    floats, bits = [], []
    for moved in frame.rows(rows):
        row, shift = approximated(tuple(moved[k] << shifts[k] for k in columns), 100)
        total = sum(map(abs, row))
        floats.append([entry / total for entry in row])
        bits.append(math.log2(total) - shift + 1e-6 - gain / width)
    integers, separations, conjugate_bits = _exactly(
        [tuple(row[k] for k in columns) for row in rows]
    )
    return PredicateData(
        both_sides(np.array(floats)),
        np.array(bits) + conjugate_bits,
        pairs,
        integers,
        separations,
        np.zeros(1, dtype=np.int64),
        np.empty(width, dtype=np.int64),
        np.empty((width, 2), dtype=np.int64),
    )


def _exactly(rows: list[Row]) -> tuple[Integers, Floats, Floats | float]:
    """The integers, their separations, and the bits that each row's other conjugates add."""
    width, lengths = len(rows[0]), np.array(list(map(house_bits, rows)))
    if (field := field_of(rows)) is None:
        primes = modular.primes(modular.primes_for(np.sort(lengths)[-width:].sum()))
        return modular.pack(rows, width, primes), np.empty(0), 0.0
    conjugate_bits = (field.degree - 1) * (lengths + 1e-9)
    scales = [max(entry.bit_length() for entry in row if entry) + 3 for row in rows]
    separations = conjugate_bits + scales
    worst = np.sort(separations.clip(0))[-width:].sum()
    limbs = min(separation.limbs_for(worst, width), max(_MOST_LIMBS // width, 2))
    count = modular.primes_for(64 * limbs * width + separation.hadamard_bits(width))
    close = [fixed_point(row, 64 * limbs - scale) for row, scale in zip(rows, scales)]
    return modular.pack(close, width, modular.primes(count)), separations, conjugate_bits


def both_sides(rows: Floats) -> Floats:
    """Each row, followed by its negative."""
    return np.stack([rows, -rows], axis=1).reshape(-1, rows.shape[1])
