"""Answers as a cost for each cell: one whole weight for each distinct hyperplane."""

import math
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from arrangements._arrays import Ints, Signs
from arrangements._exact import numbers
from arrangements._exact.rows import distinct, negated
from arrangements._geometry.core.answers import is_missing, parse_answers
from arrangements._geometry.core.halfspaces import HalfspaceSystem
from arrangements._geometry.core.row_map import RowMap
from arrangements._geometry.core.rows import OrderedRows
from arrangements._geometry.core.sphere import check_window_for
from arrangements._geometry.core.windows import Window
from arrangements.errors import InputError


class WeightedAnswers:
    """The answered hyperplanes, each facing the way that the greater weight of answers favours.

    A cell contradicts `unavoidable` plus `unit` times its cost, which is the sum of `weights` over
    the hyperplanes that have it on their - side.
    """

    def __init__(
        self, arr: OrderedRows, answers: Any, window: Window | None, weights: Any = None
    ) -> None:
        check_window_for(arr, window)
        self.arr, self.window, self.answers = arr, window, parse_answers(answers, len(arr))
        answered = np.flatnonzero(self.answers)
        given, self._in_floats = _read_weights(weights, answered, len(arr))
        whole, denominator = numbers.over_one_denominator(given)
        pairs = None if arr._pairs is None else arr._pairs[answered]
        planes = distinct([row for row, _ in arr._picked(answered)], arr.dim, pairs)

        plus, minus = [0] * len(planes.rows), [0] * len(planes.rows)
        sides = self.answers[answered] * planes.facing
        for plane, side, weight in zip(planes.of_row.tolist(), sides.tolist(), whole):
            (plus if side > 0 else minus)[plane] += weight
        margins = [a - b for a, b in zip(plus, minus)]
        divisor = math.gcd(*margins) or 1
        self.weights = [abs(margin) // divisor for margin in margins]
        self.unit = Fraction(divisor, denominator)
        self.unavoidable = Fraction(sum(map(min, plus, minus)), denominator)

        # With nothing to choose between its sides, a hyperplane follows its first answer.
        turns = np.array([(x > 0) - (x < 0) for x in margins], dtype=np.int8)
        turns = np.where(turns, turns, sides[planes.first])
        rows = [row if turn > 0 else negated(row) for row, turn in zip(planes.rows, turns)]
        self.system = HalfspaceSystem(rows, arr.dim, window, planes.pairs)
        of_row, facing = np.zeros(len(arr), dtype=np.int64), np.zeros(len(arr), dtype=np.int8)
        of_row[answered], facing[answered] = planes.of_row, planes.facing * turns[planes.of_row]
        self.row_map = RowMap(arr, self.system, answered[planes.first], of_row, facing)

    def cost(self, sides: Signs) -> int:
        return sum(self.weights[plane] for plane in np.flatnonzero(sides < 0).tolist())

    def contradicted(self, cost: int) -> int | Fraction | float:
        """A cost as the caller's weight: a float, rounded down, only if theirs were floats."""
        weight = self.unavoidable + self.unit * cost
        if self._in_floats:
            return numbers.rounded_down(weight)
        return int(weight) if weight.denominator == 1 else weight

    def constraints(self, sides: Signs) -> Ints:
        """The half-spaces of the cell that is on these sides of the hyperplanes."""
        planes = self._off_the_walls
        return np.concatenate([self.system.fixed, 2 * planes + (sides[planes] < 0)])

    @cached_property
    def _off_the_walls(self) -> Ints:
        """A hyperplane that repeats a wall would hide it."""
        system = self.system
        walls = system.rows[system.count + 1 :]
        hidden = {*walls, *map(negated, walls)}
        kept = [plane for plane in system.order.tolist() if system.rows[plane] not in hidden]
        return np.array(kept, dtype=np.int64)


def _read_weights(weights: Any, answered: Ints, count: int) -> tuple[tuple[Fraction, ...], bool]:
    """Those of the answered rows, and whether any was a float."""
    if weights is None:
        return (Fraction(1),) * len(answered), False
    entries = numbers.as_objects(weights, "weights")
    if entries.shape != (count,):
        raise InputError(
            f"weights needs one entry for each of the {count} rows, but has shape {entries.shape}"
        )
    exact = []
    for row in answered.tolist():
        if is_missing(entries[row]):
            raise InputError(f"weights[{row}] is missing, but row {row} has an answer")
        exact.append(numbers.rational(entries[row], f"weights[{row}]"))
        if exact[-1] < 0:
            raise InputError(f"weights[{row}] is {entries[row]}, but must not be negative")
    return tuple(exact), any(isinstance(x, float | np.floating) for x in entries[answered])
