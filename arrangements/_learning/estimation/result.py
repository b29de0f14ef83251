"""`Estimate`: a point, and how far to trust it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from arrangements._arrays import Floats, Ints, read_only
from arrangements._exact import numbers
from arrangements._exact.numbers import RealPoint
from arrangements._exact.signs import read_points
from arrangements._geometry.cell import Cell
from arrangements._geometry.core.sphere import check_pair
from arrangements._geometry.core.windows import Window, on_sphere
from arrangements._geometry.measures.farthest_point import farthest_distance
from arrangements._geometry.spherical import points as sphere_points
from arrangements._learning.inference.local_window import LocalWindow
from arrangements.errors import InputError
from arrangements.noise import Model


class PosteriorSample(Protocol):
    """Equally likely ideal points, in local coordinates, and the choices that they make."""

    @property
    def window(self) -> LocalWindow: ...

    @property
    def points(self) -> Floats: ...

    def chance(self, p: RealPoint, q: RealPoint) -> float: ...


class Evidence(Protocol):
    """Answers or ratings. Each part is worked out on first use, and then kept."""

    @property
    def cell(self) -> Cell | None: ...

    @property
    def conflict(self) -> tuple[int, ...]: ...

    @property
    def sample(self) -> PosteriorSample: ...

    def violated(self, point: Floats) -> Ints: ...

    def is_at_chance(self, point: Floats) -> bool: ...


@dataclass(frozen=True, eq=False, repr=False)
class Estimate:
    """A point, and how far to trust it: what `estimate` and `estimate_from_ratings` return.

    `point` is the estimate, (n,), and `method` the method that gave it, never "auto". A search
    with no noise says "median": the spatial median of its sample of the cell.
    `on_boundary` says that it is pressed against the `window`: the best fit, or the largest ball
    in the cell, touches the window's edge. The true ideal point may then lie beyond, or nowhere.
    `noise` is the model as given or fitted, if there is one, and `rho` is ρ of "nu_svm".

    The rest is computed on first use.

    >>> found = ar.estimate(ar.Arrangement([[1], [1]], [2, 6]), [+1, -1], ar.Box(0, 10))
    >>> found
    <Estimate [4] by chebyshev>
    """

    point: Floats
    method: str
    window: Window
    on_boundary: bool
    noise: Model | None
    rho: float | None
    _evidence: Evidence
    _left_the_cell: bool = False

    @cached_property
    def violated(self) -> Ints:
        """The rows whose answers `point` contradicts, by exact signs.

        >>> ar.estimate(ar.Arrangement([[1]] * 4), [1, 1, -1, 1]).violated
        array([2])
        """
        return read_only(self._evidence.violated(self.point))

    @property
    def cell(self) -> Cell | None:
        """The points of the window that agree with every answer, or None if there are none.

        >>> found = ar.estimate(ar.Arrangement([[1], [1]], [2, 6]), [+1, -1], ar.Box(0, 10))
        >>> found.cell.vertices.ravel()
        array([2., 6.])
        """
        return self._evidence.cell

    @property
    def conflict(self) -> tuple[int, ...]:
        """Why there is no cell: a minimal set of rows that cannot all hold. Otherwise ().

        >>> found = ar.estimate(ar.Arrangement([[1], [1], [1]], [0, 0.5, 0.7]), [-1, 1, None])
        >>> found.method, found.conflict
        ('robust', (0, 1))
        """
        return self._evidence.conflict

    @cached_property
    def error_bound(self) -> float | None:
        """No point of the cell is farther than this from `point`; None without a cell.

        It bounds the error only if every answer is right, and then is guaranteed. Up to 8
        dimensions it is as a rule that farthest distance itself, and above them it is looser.

        >>> found = ar.estimate(ar.Arrangement([[1], [1]], [2, 6]), [+1, -1], ar.Box(0, 10))
        >>> round(found.error_bound, 9)
        2.0
        """
        if self.cell is None:
            return None
        farthest = sphere_points.farthest_distance if on_sphere(self.window) else farthest_distance
        return farthest(
            self.cell._system, self.cell._constraints, tuple(map(Fraction, self.point.tolist()))
        )

    @cached_property
    def no_better_than_chance(self) -> bool:
        """Whether no point of the window explains the answers better than guessing does.

        `point` then means little. It is False if there is a cell, however few the answers.

        >>> arr = ar.Arrangement.from_pairs(*ar.gaussian_pairs(100, 2, rng=0))
        >>> for rate in 0.1, 0.5:
        ...     answers = ar.noise.RandomFlips(rate).answers(arr, [0.3, -0.4], rng=0)
        ...     print(ar.estimate(arr, answers).no_better_than_chance)
        False
        True
        """
        return self._evidence.is_at_chance(self.point)

    def interval(self, level: Any = 0.9) -> Floats:
        """For each coordinate, the central range that holds this share of the posterior, (n, 2).

        >>> given = ar.Arrangement([[1], [1]], [2, 6]), [+1, -1], ar.Box(0, 10)
        >>> ar.estimate(*given).interval(0.9).round()  # either answer may be wrong
        array([[1., 9.]])
        >>> ar.estimate(*given, noise="none").interval(0.9).round()
        array([[2., 6.]])
        """
        share = numbers.rational(level, "level")
        if not 0 < share < 1:
            raise InputError(f"level must lie strictly between 0 and 1, such as 0.9, not {level}")
        sample, tail = self._evidence.sample, float(1 - share) / 2
        ends = np.quantile(sample.points, [tail, 1 - tail], axis=0)
        return read_only(np.column_stack([sample.window.placed(end) for end in ends]))

    @cached_property
    def covariance(self) -> Floats:
        """The covariance of the posterior, (n, n).

        >>> ar.estimate(ar.Arrangement(np.empty((0, 1))), [], ar.Box(0, 3.5)).covariance.round()
        array([[1.]])
        """
        sample = self._evidence.sample
        unit = numbers.rounded(sample.window.unit)
        with np.errstate(over="ignore", under="ignore"):
            return read_only(np.atleast_2d(np.cov(sample.points.T)) * unit * unit)

    def predict(self, p: Any, q: Any) -> float | Floats:
        """The chance that p is preferred to q, over the posterior and with its noise.

        Either may be a table of points, (k, n), which gives k chances.

        >>> given = ar.Arrangement([[1], [1]], [2, 6]), [+1, -1], ar.Box(0, 10)
        >>> round(ar.estimate(*given).predict([4], [9]), 1)
        0.8
        >>> ar.estimate(*given, noise="none").predict([4], [[9], [4], [-1]])
        array([1. , 0.5, 1. ])
        """
        first, second = read_points(p, len(self.point), "p"), read_points(q, len(self.point), "q")
        counts = len(first.rounded), len(second.rounded)
        if len(set(counts) - {1}) > 1:
            raise InputError(f"p has {counts[0]} points, but q has {counts[1]}")
        rows = zip(*np.broadcast_arrays(*map(np.arange, counts)))
        pairs = [(first.exact(i), second.exact(j)) for i, j in rows]
        for pair in pairs:
            check_pair(self.window, *pair)
        chances = [0.5 if a == b else self._evidence.sample.chance(a, b) for a, b in pairs]
        return chances[0] if first.single and second.single else read_only(np.array(chances))

    def _draws(self) -> Floats:
        """The posterior's points in the caller's coordinates, for a picture."""
        sample = self._evidence.sample
        return sample.window.all_placed(sample.points)

    def __repr__(self) -> str:
        text = f"Estimate [{', '.join(f'{x:.6g}' for x in self.point)}] by {self.method}"
        text += ", since the answers have no cell" * self._left_the_cell
        return f"<{text}{', pressed against the window' * self.on_boundary}>"
