"""Exact determinants of long integers, modulo as many 62-bit primes as their size needs.

Residues are kept in Montgomery's form, x·2⁶⁴ mod p, where a product needs no division.
"""

import math
import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arrangements._arrays import Ints, Signs
from arrangements._kernels.compiler import inline, step
from arrangements._kernels.runtime.primitives import high_word, wrapping_multiply

PRIME_BITS = 61.99  # every prime is at least 2 to this power
# The columns of a table of primes: p, -1/p mod 2⁶⁴, 2¹²⁸ mod p, 1/(the earlier primes) mod p.
PRIME, NEGATIVE_INVERSE, TO_FORM, GARNER = range(4)


class Integers(NamedTuple):
    """A matrix of integers of any length, with scratch space: each thread needs its own."""

    limbs: Ints  # (rows, width, limbs): 64 bits each, the lowest first
    signs: Signs  # (rows, width)
    primes: Ints  # (count, 4): enough for any minor
    residues: Ints  # scratch, (width + 1, width)
    digits: Ints  # scratch, (count,)


def pack(rows: Sequence[Sequence[int]], width: int, table: Ints) -> Integers:
    """Lay out rows, with a table of enough primes for any of their minors."""
    entries = [entry for row in rows for entry in row]
    size = max((entry.bit_length() for entry in entries), default=0) // 64 + 1
    raw = b"".join(abs(entry).to_bytes(8 * size, "little") for entry in entries)
    limbs = np.frombuffer(raw, dtype="<i8").astype(np.int64).reshape(len(rows), width, size)
    signs = np.array([-1 if entry < 0 else 1 for entry in entries], dtype=np.int8)
    return Integers(
        limbs,
        signs.reshape(len(rows), width),
        table,
        np.empty((width + 1, width), dtype=np.int64),
        np.empty(len(table), dtype=np.int64),
    )


def with_own_scratch(integers: Integers) -> Integers:
    return integers._replace(residues=integers.residues.copy(), digits=integers.digits.copy())


_primes: list[tuple[int, int, int, int]] = []
_primes_lock = threading.Lock()


def primes(count: int) -> Ints:
    """The largest primes below 2⁶², with their constants."""
    with _primes_lock:
        candidate = _primes[-1][PRIME] if _primes else 2**62 + 1
        while len(_primes) < count:
            candidate -= 2
            if _is_prime(candidate):
                _primes.append(_constants(candidate, _primes))
        return np.array(_primes[:count], dtype=np.uint64).view(np.int64)


def table_of(chosen: Sequence[int]) -> Ints:
    """The same for other primes of that size."""
    table: list[tuple[int, int, int, int]] = []
    for prime in chosen:
        table.append(_constants(prime, table))
    return np.array(table, dtype=np.uint64).view(np.int64)


def _constants(prime: int, before: list[tuple[int, int, int, int]]) -> tuple[int, int, int, int]:
    earlier = 1
    for known in before:
        earlier = earlier * known[PRIME] % prime
    garner = pow(earlier, -1, prime) * 2**64 % prime
    return prime, -pow(prime, -1, 2**64) % 2**64, 2**128 % prime, garner


def _is_prime(odd: int) -> bool:
    """Miller and Rabin's test, which these bases make certain below 2⁶⁴."""
    twos = ((odd - 1) & (1 - odd)).bit_length() - 1
    for base in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37):
        power = pow(base, (odd - 1) >> twos, odd)
        if power != 1 and all(pow(power, 1 << k, odd) != odd - 1 for k in range(twos)):
            return False
    return True


@inline
def primes_for(bits: float) -> int:
    """How many primes tell apart all integers below 2^bits in size, of either sign."""
    return int((max(bits, 0.0) + 2) / PRIME_BITS) + 1


@inline
def multiply(a: int, b: int, prime: int, negative_inverse: int) -> int:
    """a·b / 2⁶⁴ mod p, for any unsigned word a and 0 <= b < p."""
    product = high_word(a, b, wrapping_multiply(wrapping_multiply(a, b), negative_inverse), prime)
    return product - prime if product >= prime else product


@inline
def subtract(a: int, b: int, prime: int) -> int:
    return a - b + prime if a < b else a - b


@step
def invert(value: int, prime: int, negative_inverse: int) -> int:
    """1 / value, by Fermat's little theorem."""
    result, exponent = value, prime - 3
    while exponent:
        if exponent & 1:
            result = multiply(result, value, prime, negative_inverse)
        value = multiply(value, value, prime, negative_inverse)
        exponent >>= 1
    return result


@inline
def residue(integers: Integers, row: int, column: int, which: int, dropped: int) -> int:
    """One entry without its lowest few limbs, modulo prime number `which`."""
    prime, inverse = integers.primes[which, PRIME], integers.primes[which, NEGATIVE_INVERSE]
    to_form = integers.primes[which, TO_FORM]
    negative = 0
    for limb in range(integers.limbs.shape[2] - 1, dropped - 1, -1):
        word = multiply(integers.limbs[row, column, limb], to_form, prime, inverse)
        negative = subtract(multiply(negative, to_form, prime, inverse), word, prime)
    return negative if integers.signs[row, column] < 0 else subtract(0, negative, prime)


@step
def eliminate(
    integers: Integers, rows: Ints, first_column: int, which: int, dropped: int
) -> tuple[int, int]:
    """Reduce some rows modulo one prime, ignoring the columns before `first_column`.

    Returns a numerator and a denominator of their determinant, if they make a square. Square or
    not, the numerator is zero just when they are dependent modulo that prime.
    """
    prime, inverse = integers.primes[which, PRIME], integers.primes[which, NEGATIVE_INVERSE]
    matrix, width = integers.residues, integers.signs.shape[1] - first_column
    for i in range(len(rows)):
        for k in range(width):
            matrix[i, k] = residue(integers, rows[i], first_column + k, which, dropped)
    top = bottom = multiply(1, integers.primes[which, TO_FORM], prime, inverse)
    odd_swaps = False
    for i in range(len(rows)):
        column = i
        while column < width and matrix[i, column] == 0:
            column += 1
        if column == width:
            return 0, bottom
        if column != i:
            odd_swaps = not odd_swaps
            for j in range(i, len(rows)):
                matrix[j, i], matrix[j, column] = matrix[j, column], matrix[j, i]
        bottom = multiply(bottom, top, prime, inverse)  # this row was scaled by all earlier pivots
        top = multiply(top, matrix[i, i], prime, inverse)
        for j in range(i + 1, len(rows)):
            for k in range(i + 1, width):
                kept = multiply(matrix[j, k], matrix[i, i], prime, inverse)
                taken = multiply(matrix[i, k], matrix[j, i], prime, inverse)
                matrix[j, k] = subtract(kept, taken, prime)
    return (prime - top if odd_swaps else top), bottom


@step
def are_dependent(integers: Integers, rows: Ints) -> bool:
    """Whether some rows, no more than their width, are linearly dependent."""
    width, limbs = integers.limbs.shape[1:]
    enough = primes_for(len(rows) * (64 * limbs + math.log2(width)))
    for which in range(min(enough, len(integers.primes))):
        if eliminate(integers, rows, 0, which, 0)[0] != 0:
            return False
    return True


@step
def determinant_sign(integers: Integers, rows: Ints, bits: float, dropped: int) -> tuple[int, int]:
    """The sign of the determinant of some rows, which is below 2^bits in size, and its length.

    Garner's method writes it as d₀ + d₁p₀ + d₂p₀p₁ + ... with |dₖ| < pₖ/2, so that the last
    nonzero digit has the sign of the whole. The length is the number of digits up to that one.
    """
    digits, sign, length = integers.digits, 0, 0
    for which in range(min(primes_for(bits), len(digits))):
        top, bottom = eliminate(integers, rows, 0, which, dropped)
        digits[which] = 0
        if top == 0 and sign == 0:
            continue
        prime, inverse = integers.primes[which, PRIME], integers.primes[which, NEGATIVE_INVERSE]
        so_far = 0
        for earlier in range(which - 1, -1, -1):
            base = multiply(
                integers.primes[earlier, PRIME], integers.primes[which, TO_FORM], prime, inverse
            )
            shifted = multiply(so_far, base, prime, inverse)
            so_far = (shifted + digits[earlier]) % prime
        in_form = multiply(top, invert(bottom, prime, inverse), prime, inverse)
        missing = subtract(multiply(1, in_form, prime, inverse), so_far, prime)
        digit = multiply(missing, integers.primes[which, GARNER], prime, inverse)
        if digit != 0:
            sign, length = -1 if digit > prime // 2 else 1, which + 1
            digits[which] = digit - prime if sign < 0 else digit
    return sign, length


@inline
def _root(groups: Ints, item: int, joined: int) -> int:
    for link in range(joined):
        if groups[link, 0] == item:
            item = groups[link, 1]
    return item


@step
def has_cycle(pairs: Ints, rows: Ints, groups: Ints) -> bool:
    """Whether the item pairs of some rows form a cycle, which makes their bisectors dependent.

    A row that is no bisector has the pair (-1, -1). `groups` is scratch, (len(rows), 2) or more.
    """
    joined = 0
    for row in rows:
        if pairs[row, 0] >= 0:
            first = _root(groups, pairs[row, 0], joined)
            second = _root(groups, pairs[row, 1], joined)
            if first == second:
                return True
            groups[joined, 0], groups[joined, 1] = first, second
            joined += 1
    return False
