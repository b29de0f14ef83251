"""The methods of `Arrangement` that depend only on how its hyperplanes meet."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from arrangements._arrays import Ints, Signs, read_only
from arrangements._combinatorics import faces, flats, near_degeneracy, posets, whitney
from arrangements._combinatorics.rounded_figures import is_rounded_figure
from arrangements._exact import numbers
from arrangements._exact.linear import independent
from arrangements._exact.rows import Hyperplanes, Row, row_of
from arrangements._geometry.core.answers import parse_answers
from arrangements._geometry.core.near_degeneracy import quietly, report_near_miss
from arrangements._geometry.core.rows import OrderedRows
from arrangements._parallel import SERIAL, Workers
from arrangements._progress import Progress, reporting
from arrangements.errors import InputError

if TYPE_CHECKING:
    import networkx
    import sympy


class Combinatorial(OrderedRows):
    """The part of `Arrangement` that delegates to `_combinatorics`."""

    cell: Callable[..., Any]  # these two come from Arrangement
    cells: Callable[..., Any]
    _known_whitney: tuple[int, ...] | None = None
    _checked_rounding = False

    @property
    def rank(self) -> int:
        """The dimension that the normals span. Below `dim`, every cell holds a whole line.

        >>> ar.families.braid(4).rank
        3
        """
        return len(self._essential_columns)

    @property
    def is_central(self) -> bool:
        """Whether all the hyperplanes have a point in common, at the origin or elsewhere.

        >>> ar.Arrangement([[1, 0], [0, 1], [1, 1]], [1, 2, 3]).is_central
        True
        """
        return len(independent(self._hyperplanes.rows)[0]) == self.rank

    @property
    def is_generic(self) -> bool:
        """Whether the distinct hyperplanes are in general position, and so reach Buck's bound.

        That is, any k <= dim of them meet in a flat of dimension dim - k, and no dim + 1 meet. To
        confirm it costs as much as `count_cells()`.

        >>> ar.Arrangement([[1, 0], [0, 1], [1, 1]], [0, 0, 1]).is_generic
        True
        >>> ar.Arrangement.from_items([[0, 0], [4, 0], [0, 2]]).is_generic  # three lines meet
        False
        """
        return whitney.in_general_position(self._hyperplanes, self._whitney)

    @property
    def is_simplicial(self) -> bool:
        """Whether every cell has just `rank` walls, which makes it a cone over a simplex.

        No cell has fewer, so this compares the numbers of cells and of walls, and builds neither.

        >>> ar.families.braid(4).is_simplicial, ar.families.resonance(4).is_simplicial
        (True, False)
        """
        if not self.is_central:  # then some cell is relatively bounded, and has more walls
            return False
        return 2 * whitney.wall_count(self._hyperplanes) == self.rank * sum(self._whitney())

    def whitney_numbers(self, *, progress: Progress = None) -> tuple[int, ...]:
        """The unsigned Whitney numbers of the first kind, for codimensions 0 to `dim`.

        Number k is the sum of |μ| over the flats of codimension k. They add up to the number of
        cells (Zaslavsky, 1975). Finding them takes time in proportion to that sum at most, and
        builds no cell.

        >>> ar.families.braid(3).whitney_numbers()
        (1, 3, 2, 0)
        """
        return self._whitney(progress)

    def characteristic_polynomial(self, *, progress: Progress = None) -> "sympy.Poly":
        """χ(t) = Σ μ(X)·t^dim(X) over all flats X, a SymPy polynomial of degree `dim`.

        There are |χ(-1)| cells, and if `rank` is `dim`, |χ(1)| of them are bounded.

        >>> ar.families.shi(3).characteristic_polynomial().as_expr().factor()
        t*(t - 3)**2
        """
        return _polynomial(self._signed_whitney(progress))

    def poincare_polynomial(self, *, progress: Progress = None) -> "sympy.Poly":
        """π(t) = Σ |μ(X)|·t^codim(X), whose coefficients are the Whitney numbers.

        They are the Betti numbers of what the same equations leave of complex space (Orlik and
        Solomon, 1980).

        >>> ar.families.braid(4).poincare_polynomial().as_expr().factor()
        (t + 1)*(2*t + 1)*(3*t + 1)
        """
        return _polynomial(self._whitney(progress)[::-1])

    def count_bounded_cells(self, *, progress: Progress = None) -> int:
        """The number of bounded cells in all of space.

        If the normals do not span, no cell is bounded. The "relatively bounded" regions of the
        literature are then those of `essentialize()`.

        >>> shi = ar.families.shi(3)
        >>> shi.count_bounded_cells(), shi.essentialize().count_bounded_cells()
        (0, 4)
        """
        return abs(sum(self._signed_whitney(progress))) if self.rank == self._dim else 0

    def face_counts(self, *, progress: Progress = None) -> tuple[int, ...]:
        """The number of faces of each dimension: vertices, edges, and so on up to the cells.

        A face is the set of all points with one sign vector, zeros allowed. None is built.

        >>> ar.Arrangement([[1, 0], [0, 1], [1, 1]], [0, 0, 1]).face_counts()
        (3, 9, 7)
        """
        self._warn_of_rounding()
        return tuple(whitney.face_counts(self._hyperplanes, progress))

    def faces(self, dim: int, *, progress: Progress = None) -> Signs:
        """The sign vectors of the faces of one dimension, (count, m), in lexicographic order.

        A sign is 0 where the row contains the face. `LimitError` is raised past 10 million faces,
        a billion signs, or a million flats of this dimension and above.

        >>> ar.Arrangement([[1, 0], [0, 1]]).faces(1).tolist()  # the four half-axes
        [[-1, 0], [0, -1], [0, 1], [1, 0]]
        """
        dim = numbers.whole(dim, "dim")
        if dim > self._dim:
            raise InputError(f"dim is {dim}, but the space has only {self._dim} dimensions")
        for sample in self._samples():
            faces.count_faces(sample, dim, len(self))
        self._warn_of_rounding()
        return read_only(faces.face_signs(self._hyperplanes, dim, self._cell_signs, progress))

    def intersection_poset(self, *, progress: Progress = None) -> "networkx.DiGraph":
        """The flats, which are the nonempty intersections of hyperplanes, and their covers.

        A node is the frozenset of the rows that contain the flat, so all of space is the empty
        set. It carries "dim", and "mobius" for μ(space, flat). An edge leads from a flat to each
        flat of one dimension less within it. `LimitError` is raised past a million flats.

        >>> poset = ar.families.braid(3).intersection_poset()
        >>> len(poset), poset.nodes[frozenset({0, 1, 2})]
        (5, {'dim': 1, 'mobius': 2})
        """
        for sample in self._samples():
            flats.count_flats(sample, self._dim)
        self._warn_of_rounding()
        return posets.intersection_poset(self._hyperplanes, progress)

    def poset_of_regions(self, base: Any, *, progress: Progress = None) -> "networkx.DiGraph":
        """The cells, ordered by the sets of hyperplanes that separate them from `base`.

        `base` is a `Cell` or its signs. A node is an index into `cells()` and carries its
        "distance" from the base. An edge leads one step further away and carries the "hyperplane"
        that it crosses (Edelman, 1984). `LimitError` is raised past a million cells.

        >>> poset = ar.families.braid(3).poset_of_regions([1, 1, 1])  # the weak order
        >>> sorted(distance for _, distance in poset.nodes(data="distance"))
        [0, 1, 1, 2, 2, 3]
        """
        cells, distances = self._distances(base, posets.MAX_REGIONS, progress)
        return posets.poset_of_regions(cells.adjacency_graph(), distances)

    def distance_enumerator(self, base: Any, *, progress: Progress = None) -> "sympy.Poly":
        """Σ t^d over the cells, where d distinct hyperplanes separate the cell from `base`.

        `base` is a `Cell` or its signs. The limits are those of `faces(dim)`.

        >>> ar.families.braid(3).distance_enumerator([1, 1, 1]).as_expr()
        t**3 + 2*t**2 + 2*t + 1
        """
        distances = self._distances(base, faces.MAX_FACES, progress)[1]
        return _polynomial(np.bincount(distances)[::-1].tolist())

    def delete(self, i: int) -> Self:
        """The arrangement without the hyperplane of row i: rows that repeat it go too.

        Its characteristic polynomial, less that of `restrict(i)`, is this arrangement's.

        >>> shi = ar.families.shi(3)
        >>> shi.count_cells(), shi.delete(0).count_cells(), shi.restrict(0).count_cells()
        (16, 13, 3)
        """
        plane_of = self._hyperplanes.of_row
        return self[plane_of != plane_of[self._row_index(i)]]

    def restrict(self, i: int) -> Self:
        """The arrangement that the other rows cut out within the hyperplane of row i.

        The last coordinate in that row's equation is eliminated, so lengths and angles change.
        Rows that are parallel or equal to it are left out, and the rest keep their order and sides.
        No arrangement has dimension 0, so in one dimension this is an error.

        >>> arr = ar.Arrangement([[1, 1], [1, -1], [2, 2]], [4, 0, 1])
        >>> arr.restrict(0).exact_rows  # on y = 4 - x, the row x - y = 0 is 2x = 4
        ((Fraction(2, 1), Fraction(4, 1)),)
        """
        onto = self._rows[self._row_index(i)]
        if self._dim == 1:
            raise InputError(
                f"cannot restrict to row {i}: in one dimension it is a point, and an arrangement "
                "needs dim >= 1 (a point has one cell, and its characteristic polynomial is 1)"
            )
        rows, factor = flats.restricted(self._rows, onto)
        scaled = zip(rows, (factor * denominator for denominator in self._denominators))
        return self._of(self._dim - 1, ((row, scale) for row, scale in scaled if any(row[1:])))

    def cone(self) -> Self:
        """The central arrangement in one dimension more whose slice at height 1 is this one.

        With the new coordinate z last, a·x = b becomes a·x - b·z = 0, and z = 0 is added as the
        last row. The cells double, and χ(t) is multiplied by t - 1.

        >>> cone = ar.families.shi(3).cone()
        >>> cone.dim, len(cone), cone.count_cells()
        (4, 7, 32)
        """
        rows = [(0, *row[1:], row[0]) for row in (*self._rows, (1,) + (0,) * self._dim)]
        return self._of(self._dim + 1, zip(rows, (*self._denominators, 1)))

    def essentialize(self, *, isometric: bool = False) -> Self:
        """The same rows in `rank` dimensions, without the directions that they all share.

        It is the slice where the spare coordinates are 0, which keeps every sign vector but not
        lengths or angles. With `isometric` it is the span of the normals, in orthonormal
        coordinates, which keeps them all and as a rule takes square roots. No arrangement has
        dimension 0, so with no rows this is an error.

        >>> ar.families.braid(4).essentialize()
        <Arrangement: 6 rows in 3 dimensions>
        >>> sectors = ar.families.braid(3).essentialize(isometric=True).cells(ar.Ball())
        >>> (sectors.volumes / np.pi * 360).round(6)
        array([60., 60., 60., 60., 60., 60.])
        """
        if self.rank == self._dim:
            return self
        if self.rank == 0:
            raise InputError(
                "cannot essentialize an arrangement with no rows: that leaves a point, and an "
                "arrangement needs dim >= 1"
            )
        if isometric:
            from arrangements._exact.isometry import within_span

            normals = within_span([row[:-1] for row in self._exact_rows])
            offsets = (row[-1] for row in self._exact_rows)
            return self._of(self.rank, map(row_of, normals, offsets))
        rows = ((row[0], *(row[1 + k] for k in self._essential_columns)) for row in self._rows)
        return self._of(self.rank, zip(rows, self._denominators))

    def _whitney(self, progress: Progress = None, pool: Workers = SERIAL) -> tuple[int, ...]:
        if self._known_whitney is None:
            self._warn_of_rounding()
            self._known_whitney = tuple(whitney.whitney_numbers(self._hyperplanes, progress, pool))
            return self._known_whitney
        with reporting(progress, "Counting cells"):
            return self._known_whitney

    def _samples(self) -> Iterator[Hyperplanes]:
        """Ever more of the rows. These have no more flats or faces, and show a limit far sooner."""
        order, size = np.random.default_rng(0).permutation(len(self)), 28
        while 3 * size < len(self):
            yield self[order[:size]]._hyperplanes
            size *= 2

    def _signed_whitney(self, progress: Progress) -> list[int]:
        return [(-1) ** k * number for k, number in enumerate(self._whitney(progress))]

    def _warn_of_rounding(self) -> None:
        if not self._checked_rounding and (
            self._is_rounded_figure or near_degeneracy.is_near_degenerate(self._hyperplanes)
        ):
            report_near_miss()
        self._checked_rounding = True

    @cached_property
    def _is_rounded_figure(self) -> bool:
        return is_rounded_figure(self._rows, self._denominators)

    @cached_property
    def _essential_columns(self) -> list[int]:
        return independent([row[1:] for row in self._hyperplanes.rows])[1]

    def _row_index(self, i: int) -> int:
        index = numbers.whole(i, "i", least=-len(self))
        if index >= len(self):
            raise InputError(f"i is {index}, but there are only {len(self)} rows")
        return index

    @classmethod
    def _cell_signs(cls, dim: int, rows: Sequence[Row]) -> Signs:
        with quietly():  # one warning is enough, and about the caller's own rows
            return cls._of(dim, ((row, 1) for row in rows)).cells().signs

    def _distances(self, base: Any, max_cells: int, progress: Progress) -> tuple[Any, Ints]:
        signs = parse_answers(getattr(base, "signs", base), len(self))
        if not signs.all():
            raise InputError(f"base has no sign for row {np.argmin(signs != 0)}, so it is no cell")
        for sample in self._samples():
            faces.count_faces(sample, self._dim, len(self), max_cells)
        faces.count_faces(self._hyperplanes, self._dim, len(self), max_cells)
        cells = self.cells(progress=progress)
        distances = posets.distances(self._hyperplanes, cells.signs, signs)
        if not np.array_equal(cells.signs[distances.argmin()], signs):
            self.cell(signs)  # raises, naming the rows that conflict
        return cells, distances


def _polynomial(highest_first: Sequence[int]) -> "sympy.Poly":
    import sympy

    return sympy.Poly(list(highest_first), sympy.Symbol("t"))
