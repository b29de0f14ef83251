"""The sign of a determinant of algebraic integers, from approximations and a separation bound.

Each row is scaled by a power of two so that its entries are below 1/2, and kept in fixed point.
With k limbs of 64 bits, an entry is off by at most 2 in B = 2^(64k). By Hadamard's inequality the
determinant of w such rows is then off by at most 2w · w^(w/2) · B^(w-1). Above that, its sign is
right.

The true determinant D is an algebraic integer. Unless it is zero, the product of its conjugates is
at least 1 in size, and Hadamard's inequality bounds all the others. So |D| >= 2^-s after the
scaling, where s is the sum of the rows' separations. Once it is known to be below that, it is zero.
"""

import math

from arrangements._arrays import Floats, Ints
from arrangements._kernels.arithmetic.modular import Integers, determinant_sign, primes_for
from arrangements._kernels.compiler import inline, step
from arrangements.errors import LimitError


@inline
def hadamard_bits(width: int) -> float:
    return math.log2(2.0 * width) + width / 2 * math.log2(1.0 * width)


@inline
def limbs_for(separation: float, width: int) -> int:
    """Enough to decide a determinant. A digit is a little shorter than 62 bits."""
    return int((max(separation, 0.0) + hadamard_bits(width) + 70) / (64 - width / 90)) + 1


@step
def algebraic_sign(integers: Integers, separations: Floats, rows: Ints) -> int:
    width, held, separation = len(rows), integers.limbs.shape[2], 0.0
    for i in range(width):
        separation += separations[rows[i]]
        for k in range(i):
            if rows[k] == rows[i]:
                return 0
    enough = min(limbs_for(separation, width), held)
    limbs = enough if enough <= 4 else 2
    while True:
        error = 64 * limbs * (width - 1) + hadamard_bits(width)
        sign, length = determinant_sign(integers, rows, error + 64 * limbs, held - limbs)
        if length > primes_for(error):
            return sign
        if 62 * primes_for(error) - 64 * limbs * width < -separation:
            return 0
        if limbs == enough:
            raise LimitError(
                "deciding whether some hyperplanes meet is past the limit of 128,000 bits; use "
                "shorter numbers, or a number field of lower degree"
            )
        limbs = min(4 * limbs, enough)
