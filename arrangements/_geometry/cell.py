"""One cell, in any dimension."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from arrangements._arrays import Bools, Floats, Ints, Signs, read_only
from arrangements._exact import numbers
from arrangements._exact.numbers import Point
from arrangements._exact.results import field_for_sympy, published
from arrangements._exact.rows import bisector, homogeneous, negated, unit_rows
from arrangements._exact.signs import from_exact, read_points, signs_at
from arrangements._geometry.core import cell_queries, chebyshev
from arrangements._geometry.core.feasibility import is_feasible
from arrangements._geometry.core.halfspaces import CellBatch, HalfspaceSystem
from arrangements._geometry.core.row_map import RowMap
from arrangements._geometry.core.sphere import check_pair
from arrangements._geometry.core.windows import Window, inside
from arrangements._geometry.measures import exact, generators, polygons
from arrangements._geometry.measures.registry import Measures
from arrangements._geometry.measures.vertex_enumeration import ExactPolytope, exact_polytope
from arrangements._geometry.spherical import points as sphere_points
from arrangements._geometry.spherical import rays as sphere_rays
from arrangements._geometry.spherical.registry import measured, refined
from arrangements._geometry.spherical.sectors import scaled
from arrangements._random import generator
from arrangements._text import counted
from arrangements.errors import InputError

if TYPE_CHECKING:
    import shapely

FINEST_RTOL = 1e-12


@dataclass(frozen=True, eq=False, repr=False)
class Cell:
    """An open, convex piece of the window that no hyperplane crosses.

    Get one from `Arrangement.cell`, `cell_at`, `cells` or `iter_cells`. Each attribute is computed
    on first use. On a `Sphere` the cell is the trace of a cone: its points lie on the sphere, its
    lengths are chords and its volume is surface measure. The examples below share this triangle:

    >>> triangle = ar.Arrangement([[1, 0], [0, 1], [3, 4]], [0, 0, 12]).cell([+1, +1, -1])
    >>> triangle
    <Cell of 3 rows in 2 dimensions, signs ++->
    """

    _row_map: RowMap
    _constraints: Ints  # half-spaces that give the cell
    _known_signs: Signs | None = None
    _found: dict[str, Any] = field(default_factory=dict)

    @property
    def _system(self) -> HalfspaceSystem:
        return self._row_map.system

    def _get(self, name: str) -> Any:
        if name not in self._found:
            arrays = measured(name, self._system, CellBatch.single(self._constraints))
            self._found.update({key: read_only(array)[0] for key, array in arrays.items()})
        return self._found[name]

    @property
    def dim(self) -> int:
        """The dimension of the space.

        >>> triangle.dim
        2
        """
        return self._system.dim

    @property
    def window(self) -> Window | None:
        """The window that the cell was taken in, or None for all of space.

        >>> triangle.window is None
        True
        """
        return self._system.window

    @cached_property
    def signs(self) -> Signs:
        """The side of each row, +1 or -1, and 0 for a row that the answers left out.

        >>> triangle.signs
        array([ 1,  1, -1], dtype=int8)
        """
        if self._known_signs is not None:
            return read_only(self._known_signs.copy())
        arr, point = self._row_map.arrangement, from_exact([self.exact_point], self.dim)
        return read_only(signs_at(arr._rows, arr._unit, point)[0])

    @cached_property
    def facets(self) -> Ints:
        """The rows that bound the cell inside the window; of equal rows, the lowest.

        >>> ar.Arrangement([[1], [1], [1]], [0, 1, 2]).cell_at([5]).facets
        array([2])
        """
        halfspaces = self._constraints[
            cell_queries.facet_mask(self._system, CellBatch.single(self._constraints))
        ]
        return read_only(np.sort(self._row_map.first[halfspaces >> 1]))

    @cached_property
    def ranking(self) -> Ints | None:
        """The items, nearest first, or None unless every pair of them is a row.

        Items at one position keep their order.

        >>> ar.Arrangement.from_items([[0], [10], [4]]).cell_at([6]).ranking
        array([2, 1, 0])
        """
        return self._row_map.arrangement._ranking(self.signs)

    @property
    def is_bounded(self) -> bool:
        """Whether the cell is bounded, once clipped to its window.

        >>> triangle.is_bounded
        True
        """
        return bool(self._get("bounded"))

    @property
    def touches_window(self) -> bool:
        """Whether the closure meets the window's boundary, if only at a point.

        >>> ar.Arrangement([[1, 0]]).cell([1], ar.Ball()).touches_window
        True
        """
        return bool(self._get("touches_window"))

    @cached_property
    def _polytope(self) -> ExactPolytope:
        return exact_polytope(self._system, self._constraints)

    @cached_property
    def vertices(self) -> Floats:
        """The vertices, (k, n): anticlockwise round a bounded cell of the plane, else sorted.

        The closure is their hull, plus the cone of `rays`, plus the span of `lines`. In a ball
        they are the corners: vertices inside it, and points where edges cross the sphere. On a
        `Sphere` they are the corners too, while `rays` and `lines` are those of the cone.

        >>> triangle.vertices.tolist()
        [[0.0, 0.0], [4.0, 0.0], [0.0, 3.0]]
        """
        if self._system.on_sphere:
            corners = unit_rows(sphere_rays.corners(self._system, self._constraints), self.dim)
            return read_only(scaled(corners[:, 1:], self._system.sphere_radius))
        return read_only(generators.vertices(self._polytope))

    @cached_property
    def exact_vertices(self) -> tuple[tuple[Any, ...], ...]:
        """`vertices` with no rounding, in the same order.

        They are Fractions if they and the rows are all rational, and otherwise SymPy numbers.

        >>> triangle.exact_vertices[1]
        (Fraction(4, 1), Fraction(0, 1))
        >>> ar.Arrangement([[1, 0]], ["1/2"]).cell([+1], ar.Ball()).exact_vertices
        ((1/2, -sqrt(3)/2), (1/2, sqrt(3)/2))
        """
        if self._system.on_sphere:
            corners = sphere_rays.corners(self._system, self._constraints)
            points = [sphere_rays.exact_corner(ray, self._system.sphere_radius) for ray in corners]
        else:
            points = generators.exact_vertices(self._polytope)
        field = self._row_map.arrangement._field
        return published(points, field or field_for_sympy(points))

    @cached_property
    def exact_volume(self) -> Any:
        """The volume of a bounded cell that no ball cuts: a Fraction, or a SymPy number.

        >>> triangle.exact_volume
        Fraction(6, 1)
        >>> ar.Arrangement([[1, 0]], ["sqrt(2)"]).cell([+1], ar.Box(0, 2)).exact_volume
        4 - 2*sqrt(2)
        """
        return self._published(exact.volume(self._whole_polytope("volume")))

    @cached_property
    def exact_squared_diameter(self) -> Any:
        """The square of the diameter, for the same cells as `exact_volume` and of the same type.

        >>> triangle.exact_squared_diameter
        Fraction(25, 1)
        """
        pair = exact.farthest_pair(self._whole_polytope("diameter"))
        return self._published(numbers.squared_distance(*pair))

    def _whole_polytope(self, measure: str) -> ExactPolytope:
        if self._system.on_sphere:
            raise InputError(
                f"a cell on {self.window!r} is no polytope, so it has no exact {measure} here; "
                f"read `{measure}`"
            )
        if not self.is_bounded:
            raise InputError(
                f"this cell is unbounded, so it has no exact {measure}; take it in a Box"
            )
        if self._polytope.overhang > 0:
            raise InputError(
                f"the ball cuts this cell, so it is no polytope and has no exact {measure} here; "
                f"read `{measure}`, or take the cell in a Box or Polytope"
            )
        return self._polytope

    def _published(self, value: Any) -> Any:
        return published(value, self._row_map.arrangement._field)

    @cached_property
    def rays(self) -> Floats:
        """Unit vectors along the unbounded edges, (k, n), at right angles to `lines`.

        >>> ar.Arrangement(np.eye(2)).cell([+1, -1]).rays.tolist()
        [[0.0, -1.0], [1.0, 0.0]]
        """
        if self.is_bounded and not self._system.on_sphere:
            return read_only(np.empty((0, self.dim)))
        return read_only(generators.rays(self._polytope))

    @cached_property
    def lines(self) -> Floats:
        """An orthonormal basis, (k, n), of the directions in which the cell is endless both ways.

        >>> ar.Arrangement([[1, 0]]).cell([+1]).lines
        array([[0., 1.]])
        """
        return read_only(generators.lines(self._system))

    @cached_property
    def exact_point(self) -> Point:
        """A point strictly inside, as Fractions. A sliver may hold no float at all.

        >>> triangle.contains(triangle.exact_point)
        True
        """
        if self._system.on_sphere:
            return sphere_points.inner_point(self._system, self._constraints)
        return chebyshev.inball(self._system, self._constraints).center

    @property
    def chebyshev_center(self) -> Floats:
        """The centre of the largest ball in the cell and its window; nan if none is largest.

        Centres that tie along a segment give its midpoint. This is an LP and needs no vertices, so
        it stays cheap in any dimension.

        >>> triangle.chebyshev_center
        array([1., 1.])
        """
        return self._get("chebyshev_centers")

    @property
    def inradius(self) -> float:
        """The radius of that ball; inf if there is no largest.

        >>> round(triangle.inradius, 9)
        1.0
        """
        return float(self._get("inradii"))

    @property
    def centroid(self) -> Floats:
        """The mean point; nan if unbounded. It is an estimate wherever `volume` is.

        >>> triangle.centroid.round(6)
        array([1.333333, 1.      ])
        """
        return self._get("centroids")

    @property
    def minimax_center(self) -> Floats:
        """The centre of the smallest ball around the cell; nan if unbounded.

        Of all guesses at a point of the cell, it has the least worst error.

        >>> triangle.minimax_center
        array([2. , 1.5])
        """
        return self._get("minimax_centers")

    @property
    def analytic_center(self) -> Floats:
        """The point with the largest product of distances to the boundary; nan if unbounded.

        Each facet and each wall that bounds the cell is one factor, and a ball that cuts it adds
        R² - |x - c|². Repeated and redundant rows do not pull on it.

        >>> triangle.analytic_center.round(6)
        array([1.333333, 1.      ])
        """
        return self._get("analytic_centers")

    @property
    def diameter(self) -> float:
        """The distance between the two points of `farthest_pair`; inf if unbounded.

        From three dimensions up, a cell that a ball cuts may be up to a thousandth wider, and one
        too intricate for the limit on work may be more, with a warning: see `diameter_bounds`.

        >>> triangle.diameter
        5.0
        """
        return float(self._get("diameters"))

    @property
    def farthest_pair(self) -> Floats:
        """Two points of the closure, (2, n), that are `diameter` apart; nan if unbounded.

        >>> sorted(triangle.farthest_pair.tolist())
        [[0.0, 3.0], [4.0, 0.0]]
        """
        return self._get("farthest_pairs")

    @property
    def diameter_bounds(self) -> tuple[float, float]:
        """A range that holds the true diameter, whatever the rounding.

        >>> low, high = triangle.diameter_bounds
        >>> low <= 5 <= high < low + 1e-12
        True
        """
        return _pair(self._get("diameter_bounds"))

    @property
    def volume(self) -> float:
        """The volume; inf if unbounded. It is an estimate just where `volume_error` is not 0.

        Over the window's volume, it is the chance of these answers for a uniform ideal point.

        >>> round(triangle.volume, 9)
        6.0
        """
        return float(self._get("volumes"))

    @property
    def volume_error(self) -> float:
        """The standard error of `volume`, or 0 for a closed form.

        There is none if a ball cuts the cell above three dimensions, on a sphere whose rows span
        more than three, or past the limit on work.

        >>> half = ar.Arrangement([[1, 0, 0, 0]]).cell([1], ar.Ball())
        >>> abs(half.volume - np.pi**2 / 4) < 4 * half.volume_error < 0.05
        True
        """
        return float(self._get("volume_errors"))

    def measure(self, rtol: Any = 1e-3, *, rng: Any = None) -> Measures:
        """The measures that can be inexact, again, each with its bounds or its standard error.

        Bounds close to `rtol`, and a sampled volume is refined until its standard error is that
        share of it. Closed forms are unchanged. Without `rng`, the seed is fixed.

        >>> half = ar.Arrangement([[1, 0, 0, 0]]).cell([1], ar.Ball()).measure(rtol=1e-3, rng=1)
        >>> half.volume_error <= 1e-3 * half.volume
        True
        """
        share = relative_tolerance(rtol)
        batch = CellBatch.single(self._constraints)
        arrays = refined(self._system, batch, share, None if rng is None else generator(rng))
        found = {name: read_only(array)[0] for name, array in arrays.items()}
        return Measures(
            diameter=float(found["diameters"]),
            diameter_bounds=_pair(found["diameter_bounds"]),
            farthest_pair=found["farthest_pairs"],
            minimax_center=found["minimax_centers"],
            minimax_radius=float(found["minimax_bounds"][1]),
            minimax_radius_bounds=_pair(found["minimax_bounds"]),
            volume=float(found["volumes"]),
            volume_error=float(found["volume_errors"]),
            centroid=found["centroids"],
            centroid_error=found["centroid_errors"],
        )

    def contains(self, x: Any) -> bool | Bools:
        """Exactly whether a point, or each of k points, lies in the open cell.

        >>> triangle.contains([[1, 1], [0, 1], [4, 4]])
        array([ True, False, False])
        """
        arr, points = self._row_map.arrangement, read_points(x, self.dim, "x")
        agree = (signs_at(arr._rows, arr._unit, points) == self.signs) | (self.signs == 0)
        held = agree.all(axis=1) & inside(self.window, points)
        return bool(held[0]) if points.single else read_only(held)

    def is_cut_by(self, p: Any, q: Any) -> bool:
        """Exactly whether the cell has points closer to p and points closer to q.

        Nowak (2013) calls such a comparison ambiguous: the answers so far do not settle it.

        >>> triangle.is_cut_by([0, 0], [2, 0]), triangle.is_cut_by([0, 0], [8, 0])
        (True, False)
        """
        first, second = numbers.real_point(p, self.dim, "p"), numbers.real_point(q, self.dim, "q")
        if first == second:
            raise InputError("p equals q, so they have no bisector")
        check_pair(self.window, first, second)
        row, _ = bisector(homogeneous(first), homogeneous(second))
        rows = self._system.rows_of(self._constraints[len(self._system.fixed) :])
        return all(
            is_feasible([*rows, halfspace], self.dim, self.window)
            for halfspace in (row, negated(row))
        )

    def polygon(self, tolerance: Any = None) -> shapely.Polygon:
        """A bounded cell of the plane, in Shapely.

        Arcs become chords that stray by at most `tolerance`, by default 1e-5 of the radius. The
        polygon is valid and anticlockwise, or empty if the cell has no area in floats.

        >>> triangle.polygon().area
        6.0
        """
        return self._polygon(tolerance, valid=True)

    def _polygon(self, tolerance: Any, valid: bool) -> shapely.Polygon:
        step = polygons.arc_step(self._system, tolerance)
        (polygon,) = polygons.polygons(
            self._system, CellBatch.single(self._constraints), step, valid
        )
        if polygon is None:
            raise InputError("this cell is unbounded, so it is no polygon; take it in a window")
        return polygon

    def __eq__(self, other: object) -> bool:
        """Whether the arrangement, the window and the signs are the same."""
        if not isinstance(other, Cell):
            return NotImplemented
        if self.window != other.window or not np.array_equal(self.signs, other.signs):
            return False
        mine, theirs = self._row_map.arrangement, other._row_map.arrangement
        return mine is theirs or mine == theirs

    def __hash__(self) -> int:
        return hash((self.signs.tobytes(), self.window))

    def __getstate__(self) -> dict[str, Any]:
        # What was computed is left behind, since a pickled array comes back writeable.
        return {part.name: getattr(self, part.name) for part in fields(self)} | {"_found": {}}

    def __repr__(self) -> str:
        rows = counted(len(self._row_map.facing), "row")
        text = f"Cell of {rows} in {counted(self.dim, 'dimension')}"
        if self._known_signs is not None and len(self._known_signs):
            text += ", signs " + "".join("0+-"[sign] for sign in self._known_signs[:40])
            text += "..." * (len(self._known_signs) > 40)
        return f"<{text}>" if self.window is None else f"<{text}, in {self.window!r}>"


def relative_tolerance(rtol: Any) -> float:
    share = numbers.rounded(numbers.rational(rtol, "rtol"))
    if not FINEST_RTOL <= share < 1:
        raise InputError(f"rtol must be at least {FINEST_RTOL:g} and below 1, not {rtol}")
    return share


def _pair(bounds: Floats) -> tuple[float, float]:
    return float(bounds[0]), float(bounds[1])
