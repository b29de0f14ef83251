"""Recognising a symmetric figure whose numbers were rounded to a few decimal places.

Rounded data has near-coincidences by chance, so determinants alone cannot tell. But a symmetric
figure has few different lengths or angles, which rounding spreads into narrow clusters with wide
gaps between. Only rows that show such clusters are searched for missed coincidences.
"""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from operator import sub
from typing import TypeVar

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._combinatorics.near_degeneracy import are_independent
from arrangements._exact.linear import independent
from arrangements._exact.numbers import Integer, is_rational, quotient
from arrangements._exact.rows import Row, distinct, dot, negated

Entry = TypeVar("Entry")

FEWEST_ROWS, MOST_DIMENSIONS = 5, 6
ROWS_FOR_LENGTHS, ROWS_FOR_ANGLES, ROWS_FOR_MISSES = 128, 24, 48  # the sizes of samples
GLANCE_AT_LENGTHS, GLANCE_AT_ANGLES = 24, 9
DETERMINANTS = 8000
# The next four are in units of the last decimal place.
CLUSTER_WIDTH, CLUSTER_GAP = 4, 12
SHORTEST_NORMAL, NARROWEST_COLUMN = 30, 100
MOST_STEPS = 64  # across an exact lattice
HEXAGONAL_RATIOS = [math.sqrt(square) for square in (3, 12, 4 / 3)]  # the last two with a centre
MOST_ELONGATED = 12  # a column that is narrower than this spreads lengths as rounding does


def is_rounded_figure(rows: Sequence[Row], denominators: Sequence[Integer]) -> bool:
    """Each row over its denominator is as the caller wrote it, or has the normal p - q."""
    if len(rows) < FEWEST_ROWS or len(rows[0]) > MOST_DIMENSIONS + 1:
        return False
    if not _has_repeats(_spaced(rows, GLANCE_AT_LENGTHS), _spaced(denominators, GLANCE_AT_LENGTHS)):
        return False
    rows, denominators = _spaced(rows, ROWS_FOR_LENGTHS), _spaced(denominators, ROWS_FOR_LENGTHS)
    if not is_rational([*rows, denominators]):
        return False
    # A question that is asked twice is no symmetry.
    scales = {max(row, negated(row)): scale for row, scale in zip(rows, denominators)}
    rows = list(scales)
    normals = np.array([[quotient(x, scale) for x in row[1:]] for row, scale in scales.items()])
    extents = np.abs(normals).max(axis=0).tolist()
    widest = max(extents)
    if len(rows) < FEWEST_ROWS or not 1e-100 < widest < 1e100:
        return False
    narrowest, place = min(filter(None, extents)), _last_place(normals.ravel().tolist(), widest)
    if narrowest * MOST_ELONGATED < widest:
        return False
    lengths = np.sqrt(np.square(normals).sum(axis=1))
    shortest = lengths.min()
    if narrowest < NARROWEST_COLUMN * place or shortest < SHORTEST_NORMAL * place:
        return False
    if _is_plain_lattice(normals, extents, place):
        return False

    def squared_length(index: int) -> Fraction:
        normal = rows[index][1:]
        return Fraction(dot(normal, normal), scales[rows[index]] ** 2)

    units = _units(place, shortest)
    # Lengths need two clusters, since any unit normals make one.
    unit = _clustering_unit(lengths, units, squared_length, fewest=2)
    for sample in _spaced(range(len(rows)), ROWS_FOR_ANGLES), _commonest(normals):
        unit = unit or _unit_of_angles(rows, normals / lengths[:, None], sample, units, shortest)
    return bool(unit) and _most_rows_miss(_spaced(rows, ROWS_FOR_MISSES), scales, unit)


def _spaced(values: Sequence[Entry], most: int) -> Sequence[Entry]:
    count = len(values)
    return values if count <= most else [values[k * count // most] for k in range(most)]


def _has_repeats(rows: Sequence[Row], denominators: Sequence[Integer]) -> bool:
    """Whether a few rows nearly repeat lengths or angles. Most input stops here, before NumPy."""
    if not is_rational([*rows, denominators]):
        return False
    try:
        normals = [[x / scale for x in row[1:]] for row, scale in zip(rows, denominators)]
    except OverflowError:
        return False
    lengths = list(itertools.starmap(math.hypot, normals))
    shortest, longest = min(lengths), max(lengths)
    if not (shortest > 1e-100 and longest < 1e100):
        return False
    place = _last_place(list(itertools.chain.from_iterable(normals)), longest)
    if longest < NARROWEST_COLUMN * place:
        return False
    width = CLUSTER_WIDTH * _units(place, shortest)[-1]
    if 8 * _close_neighbours(lengths, width) > len(lengths):
        return True
    few = _spaced(list(zip(normals, lengths)), GLANCE_AT_ANGLES)
    directions = [[x / length for x in normal] for normal, length in few]
    chords = itertools.starmap(math.dist, itertools.combinations(directions, 2))
    cosines = [abs(2 - chord * chord) for chord in chords]  # doubled, so they err twice as much
    return 5 * _close_neighbours(cosines, 2 * width / shortest) > len(cosines)


def _close_neighbours(values: list[float], width: float) -> int:
    values = sorted(values)
    return sum(map(width.__ge__, map(sub, values[1:], values)))


def _units(place: float, shortest: float) -> list[float]:
    """Typed to so many significant digits, large numbers have one place fewer than small ones."""
    return [place, 10 * place] if shortest > 1e4 * place else [place]


def _last_place(values: list[float], largest: float) -> float:
    """The step of which all are multiples, but for the error of floats; or else the 13th digit."""
    step = 10.0 ** (math.floor(math.log10(largest)) - 8)
    if any(abs(math.remainder(x, step)) > step / 1000 for x in values):
        step /= 10**4
    return step * math.gcd(*[round(x / step) for x in values])


def _is_plain_lattice(normals: Floats, extents: list[float], place: float) -> bool:
    """Whether each coordinate takes a few steps of its own, and no two steps make a hexagon.

    A lattice repeats one chance coincidence of its steps in every row, which would pass for many.
    """
    columns = [(column, extent) for column, extent in zip(normals.T.tolist(), extents) if extent]
    steps = list(itertools.starmap(_last_place, columns))
    if any(extent > MOST_STEPS * step for (_, extent), step in zip(columns, steps)):
        return False
    return not any(
        abs(short * ratio - long) <= place * (1 + ratio) / 2
        for short, long in itertools.combinations(sorted(steps), 2)
        for ratio in HEXAGONAL_RATIOS
    )


def _clustering_unit(
    values: Floats, units: Sequence[float], exact: Callable[[int], Hashable], fewest: int
) -> float:
    """The first unit at which most values are in clusters, or 0.

    A cluster is three or more that are close together, far from the rest, and not all equal.
    """
    order = values.argsort()
    values = values[order]
    for unit in units:
        cuts = np.flatnonzero(values[1:] - values[:-1] > CLUSTER_GAP * unit) + 1
        starts, ends = np.append(0, cuts), np.append(cuts, len(values))
        narrow = (ends - starts >= 3) & (values[ends - 1] - values[starts] <= CLUSTER_WIDTH * unit)
        if 2 * (ends - starts)[narrow].sum() <= len(values):
            continue
        groups = (order[start:end].tolist() for start, end in zip(starts[narrow], ends[narrow]))
        sizes = [len(group) for group in groups if len(set(map(exact, group))) > 1]
        if len(sizes) >= fewest and 2 * sum(sizes) > len(values):
            return unit
    return 0.0


def _commonest(normals: Floats) -> list[int]:
    """A row for each of the normals that recur most. A lattice has too many angles in all."""
    keys = [max(normal, negated(normal)) for normal in map(tuple, normals.tolist())]
    return [keys.index(key) for key, count in Counter(keys).most_common(9) if count > 1]


def _unit_of_angles(
    rows: Sequence[Row],
    directions: Floats,
    sample: Sequence[int],
    units: Sequence[float],
    shortest: float,
) -> float:
    """As `_clustering_unit`, for the angles between some rows. A chord stands for each."""
    first, second = (np.array(sample, dtype=int)[ends] for ends in np.triu_indices(len(sample), 1))
    one, other = directions[first], directions[second]
    turned = other * np.copysign(1, np.einsum("ij,ij->i", one, other))[:, None]
    chords = np.sqrt(np.square(one - turned).sum(axis=1))
    crossing = np.flatnonzero(chords > 1e-15)

    def squared_cosine(index: int) -> tuple[int, int]:
        a, b = rows[first[crossing[index]]][1:], rows[second[crossing[index]]][1:]
        return Fraction(dot(a, b) ** 2, dot(a, a) * dot(b, b)).as_integer_ratio()

    if len(crossing) < 2 * FEWEST_ROWS:
        return 0.0
    return _clustering_unit(chords[crossing] * shortest, units, squared_cosine, fewest=1)


def _most_rows_miss(rows: Sequence[Row], scales: dict[Row, Integer], unit: float) -> bool:
    """Whether most rows are in a nonzero determinant that errors of a unit could cancel."""
    rows = [rows[index] for index in distinct(rows, len(rows[0]) - 1).first.tolist()]
    values = np.array([[quotient(x, scales[row]) for x in row] for row in rows])
    if not np.abs(values).max() < 1e100:
        return False
    lengths = np.linalg.norm(values[:, 1:], axis=1)
    errors = np.full(values.shape, unit)
    # A bisector's offset is a difference of squares, whose error grows with the items.
    errors[:, 0] *= np.maximum(1, lengths.max() + np.abs(values[:, 0]) / lengths)
    values, errors = values / lengths[:, None], errors / lengths[:, None]
    if len(independent(rows)[1]) > len(independent([row[1:] for row in rows])[1]):
        # With no point in common, they may also miss being parallel.
        infinity = (1,) + (0,) * (values.shape[1] - 1)
        rows = [*rows, infinity]
        values, errors = np.vstack([values, infinity]), np.vstack([errors, np.zeros(len(infinity))])
    columns = independent(rows)[1]
    if len(columns) < 2:
        return False
    rng = np.random.default_rng(0)
    squares = _subsets(len(rows), len(columns), rng)
    squares = squares[_could_cancel(values[:, columns][squares], errors[:, columns][squares])]
    spanning = [tuple(row[column] for column in columns) for row in rows]
    lines, each = squares[:, :-2], np.arange(len(squares))
    missed = are_independent(spanning, lines, each, squares[:, -2], squares[:, -1], rng)
    return 2 * len(np.unique(squares[missed])) > len(rows)


def _subsets(count: int, size: int, rng: np.random.Generator) -> Ints:
    """All of them, or as many as can be afforded."""
    affordable = DETERMINANTS * 9 // max(size, 3) ** 2
    if math.comb(count, size) <= affordable:
        return np.array(list(itertools.combinations(range(count), size)), dtype=np.int64)
    return rng.random((affordable, count)).argpartition(size, axis=1)[:, :size]


def _could_cancel(matrices: Floats, errors: Floats) -> Ints:
    """Those whose determinant is less than the sum of the terms error × cofactor."""
    size, reach = matrices.shape[1], np.zeros(len(matrices))
    with np.errstate(all="ignore"):
        for row, column in itertools.product(range(size), repeat=2):
            minors = np.delete(np.delete(matrices, row, axis=1), column, axis=2)
            reach += errors[:, row, column] * np.abs(np.linalg.det(minors))
        return np.flatnonzero(np.abs(np.linalg.det(matrices)) <= reach)
