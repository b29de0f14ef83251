"""One person's answers, and what follows from them: a cell or a conflict, and a posterior."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from arrangements._arrays import Floats, Ints, Signs
from arrangements._exact import numbers
from arrangements._exact.numbers import Point
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.cell import Cell
from arrangements._geometry.sampling.hit_and_run import hit_and_run
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.inference.posterior import SHARPEST_SCALE, Draws, NoisePrior, Posterior
from arrangements._progress import Report, part
from arrangements._random import generator
from arrangements.errors import InconsistentAnswersError

_CELL_DRAWS = 2000
_FIRST_ROWS = 100  # among which most contradictions already show


def seed_from(rng: Any) -> int:
    """Taken at once, so that what is sampled later does not depend on when it is asked for."""
    return int(generator(0 if rng is None else rng).integers(2**63))


@dataclass(eq=False)
class Answers:
    """One person's answers, as the evidence behind an estimate."""

    arr: Arrangement
    signs: Signs
    window: LocalWindow
    prior: NoisePrior | None  # None takes every answer as right
    seed: int
    report: Report | None = None  # only while the caller waits

    @cached_property
    def rows(self) -> Floats:
        return self.window.answered(self._answered._rows, self.signs[self.signs != 0])

    @cached_property
    def _answered(self) -> Arrangement:
        return self.arr if self.signs.all() else self.arr[self.signs != 0]

    @cached_property
    def outcome(self) -> Cell | InconsistentAnswersError:
        answers, window = np.where(self.signs, self.signs, np.nan), self.window.window
        try:
            if len(answers) > 4 * _FIRST_ROWS:
                self.arr[:_FIRST_ROWS].cell(answers[:_FIRST_ROWS], window)
            return self.arr.cell(answers, window)
        except InconsistentAnswersError as error:
            return error.with_traceback(None)

    @property
    def cell(self) -> Cell | None:
        return self.outcome if isinstance(self.outcome, Cell) else None

    @property
    def conflict(self) -> tuple[int, ...]:
        return () if isinstance(self.outcome, Cell) else self.outcome.conflict

    @cached_property
    def sample(self) -> Draws:
        rng = np.random.default_rng(self.seed)
        if self.prior is None:
            assert self.cell is not None
            return _uniform_draws(self.cell, self.window, rng, self.report)
        posterior = Posterior(self.window, self.prior, rng)
        posterior.tell(self.rows, part(self.report, 0, 0.8))
        return posterior.draws(report=part(self.report, 0.8, 1))

    @property
    def items(self) -> list[Point]:
        """Those of a catalogue that the answers are about."""
        catalogue, pairs = self.arr._catalogue, self.arr._pairs
        if catalogue is None or pairs is None:
            return []
        return [catalogue.points[item] for item in np.unique(pairs[self.signs != 0]).tolist()]

    def violated(self, point: Floats) -> Ints:
        rows = np.flatnonzero(self.signs)
        return rows[self._answered.signs(point) * self.signs[rows] < 0]


def _uniform_draws(
    cell: Cell, window: LocalWindow, rng: np.random.Generator, report: Report | None
) -> Draws:
    points = hit_and_run(cell, _CELL_DRAWS, rng=rng, progress=report)
    # Taken from one of the points, those of a small cell keep all their digits.
    about = replace(window, origin=numbers.vector(points[0], "a point of the cell"))
    local = (points - points[0]) / numbers.rounded(window.unit)
    return Draws(about, local, np.full(len(local), SHARPEST_SCALE), np.zeros(len(local)))
