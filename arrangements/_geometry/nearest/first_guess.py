"""A cheap cell to start from. It is sought in floats, and then read off exactly at a point."""

import contextlib
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from arrangements._arrays import Floats, Signs
from arrangements._exact import numbers
from arrangements._exact.frames import placed
from arrangements._exact.numbers import Point
from arrangements._exact.rows import moved, unit_rows
from arrangements._exact.signs import from_exact, signs_at
from arrangements._geometry.core import chebyshev
from arrangements._geometry.core.halfspaces import HalfspaceSystem
from arrangements._geometry.core.windows import inside, solid
from arrangements._geometry.nearest.problem import WeightedAnswers

_STAGES, _SHARPENING = 40, 0.85
_LAPSE = 0.05  # how little an answer that is far wrong pulls on the smooth fit
_LINES = 4  # tried at random, at each stage


def guesses(problem: WeightedAnswers) -> Iterator[Signs | None]:
    """The sides of some cells: the first at once, and then as a rule cheaper ones.

    None marks a pause, in which the caller may stop.
    """
    system = problem.system
    start = _inner_point(system)
    yield _sides_beside(system, start)
    unit = system.frame.unit
    with np.errstate(all="ignore"):
        fit = _LocalSearch(problem, start, unit)
    for _ in range(min(_STAGES, system.count // 2)):
        before = fit.cost
        with np.errstate(all="ignore"), contextlib.suppress(np.linalg.LinAlgError):
            fit.improve()
        point = placed(start, unit, fit.best) if fit.cost < before else None
        if point is None or not inside(system.window, from_exact([point], system.dim))[0]:
            yield None
        else:
            yield _sides_beside(system, point)


def _inner_point(system: HalfspaceSystem) -> Point:
    if inside(solid(system.window), from_exact([system.frame.origin], system.dim))[0]:
        return system.frame.origin
    if system.box is not None:
        return system.box.middle
    empty = HalfspaceSystem((), system.dim, system.window)
    return chebyshev.inball(empty, empty.fixed).center


def _sides_beside(system: HalfspaceSystem, point: Point) -> Signs:
    """Those of the cell that holds point + (ε, ε², ...) for a vanishing ε."""
    rows = system.rows[: system.count]
    (sides,) = signs_at(rows, system.unit_hyperplanes, from_exact([point], system.dim))
    for plane in np.flatnonzero(sides == 0).tolist():
        sides[plane] = 1 if next(entry for entry in rows[plane][1:] if entry) > 0 else -1
    return sides


class _LocalSearch:
    """A logistic fit that grows ever sharper, and the cheapest point on lines that it suggests."""

    def __init__(self, problem: WeightedAnswers, origin: Point, unit: Fraction) -> None:
        system, heaviest = problem.system, max(problem.weights) or 1
        rows = unit_rows(moved(system.planes, origin, unit), system.dim).clip(-1e100, 1e100)
        self._offsets, self._normals, self._count = rows[:, 0], rows[:, 1:], system.count
        self._weights = np.ones(len(rows))  # a wall counts only in the smooth fit
        self._weights[: system.count] = [weight / heaviest for weight in problem.weights]
        self._center = np.array(
            [numbers.rounded((a - b) / unit) for a, b in zip(system.center, origin)]
        )
        self._radius = np.float64(numbers.rounded(system.radius / unit))
        self._scale = np.median(np.abs(self._offsets)) or 1.0
        self._smooth, self.best, self.cost = np.zeros(system.dim), np.zeros(system.dim), np.inf
        self._rng = np.random.default_rng(0)

    def improve(self) -> None:
        for _ in range(2):
            curvature = self._newton_step()
        self._scale *= _SHARPENING
        self._search_along(self._smooth - self.best)
        noise = self._rng.standard_normal((len(self.best), _LINES))
        for way in np.linalg.solve(np.linalg.cholesky(curvature).T, noise).T:
            self._search_along(way)

    def _newton_step(self) -> Floats:
        normals = self._normals
        right = 0.5 + 0.5 * np.tanh((self._offsets + normals @ self._smooth) / (2 * self._scale))
        trust = self._weights * right / (right + _LAPSE)
        trust[self._count :] = 3
        curvature = normals.T * (trust * right * (1 - right)) @ normals
        curvature += (1e-3 * curvature.diagonal().mean() + 1e-9) * np.eye(len(curvature))
        step = np.linalg.solve(curvature, trust * (1 - right) @ normals)
        self._smooth += self._scale * step / max(1, np.abs(normals @ step).mean())
        if 0 < self._radius < (distance := np.linalg.norm(self._smooth - self._center)):
            self._smooth = self._center + (self._smooth - self._center) * self._radius / distance
        return curvature

    def _search_along(self, way: Floats) -> None:
        """Move to the middle of the cheapest stretch of a line, unless that is dearer."""
        count, weights = self._count, self._weights[: self._count]
        values, slopes = self._offsets + self._normals @ self.best, self._normals @ way
        times = -values / slopes
        far = 2 * np.abs(times[np.isfinite(times)]).max(initial=1)
        low = times[count:][slopes[count:] > 0].max(initial=-far)
        high = times[count:][slopes[count:] < 0].min(initial=far)
        if self._radius > 0:
            away = self.best - self._center
            middle = -(away @ way) / (way @ way)
            half = np.sqrt(middle**2 + (self._radius**2 - away @ away) / (way @ way))
            low, high = middle - half, middle + half
        crossed = np.flatnonzero((low < times[:count]) & (times[:count] < high))
        crossed = crossed[np.argsort(times[crossed])]
        ends = np.concatenate([[low], times[crossed], [high]])
        changes = np.cumsum(np.append(0, -np.sign(slopes[crossed]) * weights[crossed]))
        changes[~(np.diff(ends) > 1e-9 * np.abs(ends[1:]))] = np.inf  # where rows meet
        stretch = changes.argmin()
        point = self.best + way * (ends[stretch] + ends[stretch + 1]) / 2
        cost = weights @ ((self._offsets + self._normals @ point)[:count] <= 0)
        if cost <= self.cost and np.isfinite(point).all():
            self.best, self.cost = point, cost
