"""Slow, plain answers in Fractions. A row (c0, c1, ..., cn) means c0 + c·x > 0."""

import itertools
from fractions import Fraction

import numpy as np
from hypothesis import strategies as st

import arrangements as ar


def dot(first, second):
    return sum(a * b for a, b in zip(first, second))


def feasible(strict, closed=()):
    """Fourier and Motzkin's elimination."""
    rows = {(tuple(row), True) for row in strict} | {(tuple(row), False) for row in closed}
    while rows and len(next(iter(rows))[0]) > 1:
        kept = {(row[:-1], is_strict) for row, is_strict in rows if row[-1] == 0}
        for (up, a), (down, b) in itertools.product(rows, rows):
            if up[-1] > 0 > down[-1]:
                mixed = [Fraction(x) / up[-1] - Fraction(y) / down[-1] for x, y in zip(up, down)]
                scale = max(map(abs, mixed)) or 1
                kept.add((tuple(x / scale for x in mixed[:-1]), a or b))
        rows = kept
    return all(row[0] > 0 if is_strict else row[0] >= 0 for row, is_strict in rows)


def project(point, rows):
    """The nearest point on which all the rows vanish, or None if their normals are dependent."""
    basis = []
    for row in rows:
        normal = list(map(Fraction, row[1:]))
        for earlier in basis:
            part = dot(normal, earlier) / dot(earlier, earlier)
            normal = [a - part * b for a, b in zip(normal, earlier)]
        if not any(normal):
            return None
        stride = -dot(row, (1, *point)) / dot(normal, normal)
        point = [x + stride * a for x, a in zip(point, normal)]
        basis.append(normal)
    return tuple(point)


def feet(point, rows, sizes):
    """The projections onto flats of these codimensions that lie in the closure."""
    subsets = (subset for size in sizes for subset in itertools.combinations(rows, size))
    found = {project(point, subset) for subset in subsets} - {None}
    return {foot for foot in found if all(dot(row, (1, *foot)) >= 0 for row in rows)}


def gap(first, second):
    return sum((a - b) ** 2 for a, b in zip(first, second))


class Region:
    """A window, restated so that nothing of the package's is relied on."""

    def __init__(self, window, dim, walls=(), center=None, radius=None):
        self.window, self.dim = window, dim
        self.walls, self.center, self.radius = list(walls), center, radius

    def meets(self, rows):
        if not feasible(rows + self.walls):
            return False
        if self.radius is None:
            return True
        nearest = feet(self.center, rows, range(self.dim + 1))
        return min(gap(foot, self.center) for foot in nearest) < self.radius**2

    def sign_vectors(self, rows):
        found = [()]
        for _ in rows:
            extended = ((*signs, sign) for signs in found for sign in (1, -1))
            found = [signs for signs in extended if self.meets(signed(rows, signs))]
        return set(found)

    def is_bounded(self, rows):
        return self.radius is not None or not has_ray(rows + self.walls, self.dim)

    def is_touched_by(self, rows):
        if self.radius is None:
            closure = rows + self.walls
            return any(feasible([], [*closure, [-x for x in wall]]) for wall in self.walls)
        corners = feet(self.center, rows, [self.dim])
        far = any(gap(corner, self.center) >= self.radius**2 for corner in corners)
        return far or has_ray(rows, self.dim)

    def __repr__(self):
        return f"{self.window!r} {self.walls}"


def has_ray(rows, dim):
    cone = [(0, *row[1:]) for row in rows]
    axes = np.vstack([np.eye(dim, dtype=int), -np.eye(dim, dtype=int)]).tolist()
    return any(feasible([(0, *axis)], cone) for axis in axes)


def signed(rows, signs):
    return [tuple(int(sign) * x for x in row) for row, sign in zip(rows, signs)]


def arrangement(rows, dim):
    table = np.array(rows, dtype=object).reshape(-1, dim + 1)
    return ar.Arrangement(table[:, 1:], -table[:, 0])


def small_rows(dim, most):
    """Entries so small that repeats, parallels and coincidences are the rule."""
    row = st.tuples(*[st.integers(-2, 2)] * (dim + 1)).filter(lambda row: any(row[1:]))
    return st.lists(row, max_size=most)


@st.composite
def regions(draw, dim, kinds=("space", "ball", "box", "polytope")):
    kind = draw(st.sampled_from(kinds))
    corner = draw(st.tuples(*[st.integers(-2, 1)] * dim))
    if kind == "ball":
        radius = Fraction(draw(st.integers(1, 6)), 2)
        return Region(ar.Ball(radius, corner), dim, center=corner, radius=radius)
    if kind == "box":
        far = [x + draw(st.integers(1, 3)) for x in corner]
        axes = np.eye(dim, dtype=int).tolist()
        walls = [(-x, *axis) for x, axis in zip(corner, axes)]
        walls += [(x, *(-a for a in axis)) for x, axis in zip(far, axes)]
        return Region(ar.Box(corner, far), dim, walls)
    if kind == "polytope":
        walls = draw(small_rows(dim, 4).filter(feasible))
        table = np.array(walls, dtype=int).reshape(-1, dim + 1)
        return Region(ar.Polytope(-table[:, 1:], table[:, 0]), dim, walls)
    return Region(None, dim)


@st.composite
def problems(draw, dims=(1, 2, 3), most=6, kinds=("space", "ball", "box", "polytope")):
    dim = draw(st.sampled_from(dims))
    return draw(small_rows(dim, most)), draw(regions(dim, kinds))
