"""The widest of the listed cells, and whether it bears out Theorem 2."""

import numpy as np

from arrangements import _text, theory
from arrangements._cli import terminal
from arrangements._cli.report import Report, coordinates
from arrangements._geometry.complex import CellComplex
from arrangements._geometry.core.windows import Ball
from arrangements.errors import LimitError

_ROUNDING = 2.0**-48  # well above the relative error of `theory.lower_bound`


def report_widest(report: Report, cells: CellComplex) -> None:
    bracket = _report_diameter(report, cells)
    if not isinstance(cells.window, Ball):
        report.add("Theorem 2", "is about balls, so not checked", lower_bound=None, holds=None)
        return
    distinct, dim = len(cells.arrangement._hyperplanes), cells.arrangement.dim
    bound = theory.lower_bound(distinct, dim, cells.window._radius)
    # With fewer hyperplanes than dimensions, a whole diameter of the ball is parallel to them all,
    # so it lies in one closed cell. Only then can the bound be 2R, which no bracket could confirm.
    holds = True if distinct < dim else at_least(bracket, bound)
    verdict = {True: "holds", False: "FAILS", None: "is undecided"}[holds]
    claim = f"{verdict}: some cell must be at least {_text.at_least(bound)} wide"
    report.add("Theorem 2", claim, lower_bound=bound, holds=holds)
    report.conclude(holds)


def at_least(bracket: tuple[float, float] | None, bound: float) -> bool | None:
    """Whether a length within the bracket reaches a rounded bound; None if it may or may not."""
    if bracket is not None and bracket[0] >= bound * (1 + _ROUNDING):
        return True
    if bracket is not None and bracket[1] < bound * (1 - _ROUNDING):
        return False
    return None


def _report_diameter(report: Report, cells: CellComplex) -> tuple[float, float] | None:
    """Give guaranteed bounds on the largest diameter, unless it cannot be measured."""
    try:
        cells.compute("diameters", progress=terminal.wants_progress())
    except LimitError as error:
        report.add("Widest cell", f"not measured: {error}", max_diameter=None, diameter_bounds=None)
        return None
    index = int(np.argmax(cells.diameters))
    diameter, pair = float(cells.diameters[index]), cells.farthest_pairs[index]
    low, high = cells.diameter_bounds.max(axis=0).tolist()
    size = f"{diameter:.6g}"
    if f"{high:.6g}" != size:
        size = f"at least {_text.at_least(low)} (at most {_text.at_most(high)})"
    report.add(
        "Widest cell",
        f"diameter {size}, from {coordinates(pair[0])} to {coordinates(pair[1])}",
        max_diameter=diameter,
        diameter_bounds=(low, high),
        farthest_pair=pair,
    )
    return low, high
