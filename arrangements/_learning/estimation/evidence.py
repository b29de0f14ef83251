"""One person's answers, and what follows from them: a cell or a conflict, and a posterior."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from arrangements._arrays import Floats, Ints, Signs
from arrangements._exact import numbers
from arrangements._exact.numbers import Point
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.cell import Cell
from arrangements._geometry.sampling.hit_and_run import hit_and_run
from arrangements._learning.inference.dispersion import dispersion
from arrangements._learning.inference.guessing import FEW_WRONG, chance_of_signal
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.inference.posterior import SHARPEST_SCALE, Draws, NoisePrior, Posterior
from arrangements._learning.inference.reweighting import blurred, careful, resampled
from arrangements._progress import Report, part
from arrangements._random import generator
from arrangements.errors import InconsistentAnswersError

_CELL_DRAWS = 2000
_FIRST_ROWS = 100  # among which most contradictions already show


def seed_from(rng: Any) -> int:
    """Taken at once, so that what is sampled later does not depend on when it is asked for."""
    return int(generator(0 if rng is None else rng).integers(2**63))


class Sampled(NamedTuple):
    draws: Draws
    log_bayes_factor: float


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
    def fitted(self) -> Draws:
        """The posterior that gives the point and the noise: of answers that are independent.

        Counts are seldom that, and would put the point outside its own intervals.
        """
        is_counted = self._counted_rows[1].max(initial=1) > 1
        return (self._tempered if is_counted else self._independent).draws

    @cached_property
    def sample(self) -> Draws:
        """The posterior behind intervals and predictions."""
        if self.prior is None:
            assert self.cell is not None
            rng = np.random.default_rng(self.seed)
            return _uniform_draws(self.cell, self.window, rng, self.report)
        draws, log_bayes_factor = self._tempered
        if self.prior == NoisePrior():
            draws = resampled(draws, careful(draws) * blurred(draws))
        signal = chance_of_signal(log_bayes_factor)
        if self.prior.scale is not None or signal > 0.999 or self.cell is not None:
            return draws
        return replace(draws, lapses=0.5 - (0.5 - draws.lapses) * signal)

    def is_at_chance(self, point: Floats) -> bool:
        if len(self.violated(point)) <= FEW_WRONG * np.count_nonzero(self.signs):
            return False
        return self.cell is None and self._log_bayes_factor() < 0

    def _log_bayes_factor(self) -> float:
        """Against a coin. A model of the noise may be wrong, so none is taken for granted."""
        given = self if self.prior == NoisePrior() else replace(self, prior=NoisePrior())
        return given._tempered.log_bayes_factor

    @cached_property
    def _independent(self) -> Sampled:
        return self._sampled(1.0, self.report)

    @cached_property
    def _tempered(self) -> Sampled:
        """With less weight on each answer, if answers about one item err together."""
        assert self.prior is not None
        plain, pairs = self._independent, self.arr._pairs
        if pairs is None or self.prior.scale is not None:
            return plain
        ordered = np.where(self.signs[:, None] > 0, pairs, pairs[:, ::-1])[self.signs != 0]
        excess = dispersion(plain.draws, self.rows, *ordered.T)
        return plain if excess == 1 else self._sampled(1 / excess, None)

    @cached_property
    def _counted_rows(self) -> tuple[Floats, Ints]:
        rows, counts = np.unique(self.rows, axis=0, return_counts=True)
        if 2 * len(rows) > len(self.rows):  # too few repeats to be worth unequal weights
            return self.rows, np.ones(len(self.rows), dtype=np.int64)
        return rows, counts

    def _sampled(self, weight: float, report: Report | None) -> Sampled:
        assert self.prior is not None
        rows, counts = self._counted_rows
        posterior = Posterior(self.window, self.prior, np.random.default_rng(self.seed))
        posterior.tell(rows, part(report, 0, 0.8), weight * counts.astype(float))
        return Sampled(posterior.draws(report=part(report, 0.8, 1)), posterior.log_bayes_factor)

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
