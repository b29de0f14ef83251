"""Slow, plain answers in Fractions, and small degenerate input to ask them about."""

import itertools

from hypothesis import strategies as st

from tests.known import from_rows


@st.composite
def small_arrangements(draw, least_dim=1, least_rows=0):
    dim = draw(st.integers(least_dim, 4))
    entries = st.integers(-1, 1) if draw(st.booleans()) else st.integers(-2, 2)
    row = st.lists(entries, min_size=dim + 1, max_size=dim + 1).filter(lambda row: any(row[:-1]))
    count = draw(st.integers(least_rows, 7))
    return from_rows(draw(st.lists(row, min_size=count, max_size=count)), dim)


def rank(rows):
    rows = [row for row in rows if any(row)]
    if not rows:
        return 0
    pivot, *others = rows
    k = next(k for k, entry in enumerate(pivot) if entry)
    return 1 + rank([[a * pivot[k] - b * row[k] for a, b in zip(row, pivot)] for row in others])


def meeting_subsets(arr):
    """Each set of rows that have a point in common, with the codimension of all such points."""
    for size in range(len(arr) + 1):
        for subset in itertools.combinations(range(len(arr)), size):
            rows = [arr.exact_rows[index] for index in subset]
            if (codimension := rank(rows)) == rank([row[:-1] for row in rows]):
                yield frozenset(subset), codimension


def characteristic(arr):
    """Whitney's formula, highest coefficient first."""
    coefficients = [0] * (arr.dim + 1)
    for subset, codimension in meeting_subsets(arr):
        coefficients[codimension] += (-1) ** len(subset)
    return coefficients


def sign_vectors(arr):
    """Those of all faces, in lexicographic order."""
    found = [()]
    for _ in arr.exact_rows:
        longer = [(*signs, sign) for signs in found for sign in (-1, 0, 1)]
        found = [signs for signs in longer if _can_hold(list(zip(arr.exact_rows, signs)))]
    return found


def _can_hold(conditions):
    """Fourier and Motzkin's elimination, on pairs of a row (a, b) and the sign of a·x - b."""
    if not conditions or len(conditions[0][0]) == 1:
        return all((b < 0) - (b > 0) == sign for (b,), sign in conditions)

    def cancel(row, by):
        return tuple(a - b * row[0] / by[0] for a, b in zip(row[1:], by[1:]))

    for equation, sign in conditions:
        if sign == 0 and equation[0]:
            return _can_hold([(cancel(row, equation), side) for row, side in conditions])
    free = {(row[1:], sign) for row, sign in conditions if not row[0]}
    lower = [(row, sign) for row, sign in conditions if row[0] * sign > 0]
    upper = [row for row, sign in conditions if row[0] * sign < 0]
    return _can_hold([*free, *{(cancel(row, by), sign) for row, sign in lower for by in upper}])
