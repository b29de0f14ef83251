"""Writing down what a search found, in the form that `checker` reads."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from arrangements._exact import numbers
from arrangements._exact.numbers import squared_distance
from arrangements._exact.rows import dot, homogeneous
from arrangements._geometry.core.rows import OrderedRows
from arrangements._geometry.widest.decision import ExactBranchAndBound
from arrangements._geometry.widest.normalization import NormalizedProblem
from arrangements._geometry.widest.search import Finding
from arrangements._kernels.widest import branch_and_bound
from arrangements._progress import Progress, reporting
from arrangements.errors import InputError, LimitError
from arrangements.theory import checker

Certificate = dict[str, Any]

MAX_SPLITS = 1_000_000
_PLACES = 18  # of a number that is written as a decimal
_TOO_LONG = 10**numbers.MAX_DIGITS


def check_rational(arr: OrderedRows) -> None:
    if arr._field is not None:
        raise InputError(
            "a certificate is checked in rational arithmetic, so there is none for irrational "
            "rows; the verdict itself is exact"
        )


def problem_of(finding: Finding) -> NormalizedProblem:
    return finding.solid_problem("a certificate")


def lower_bound(finding: Finding) -> Certificate:
    return _sealed("lower_bound", problem_of(finding), **_pair(finding, Fraction(0)))


def witness(finding: Finding, epsilon: Fraction) -> Certificate:
    problem = problem_of(finding)
    return _sealed("witness", problem, epsilon=_text(epsilon), **_pair(finding, epsilon))


def covering(problem: NormalizedProblem, epsilon: Fraction, progress: Progress) -> Certificate:
    is_trivial = problem.in_ball and epsilon >= 2 * problem.unit
    with reporting(progress, "Covering the window") as report:
        splits = []
        for entry, share in () if is_trivial else _splits(problem, epsilon):
            splits += entry
            report(share)
            if len(splits) > MAX_SPLITS:
                raise LimitError(
                    f"a covering needs more than the limit of {MAX_SPLITS:,} splits; "
                    "a larger epsilon needs fewer"
                )
    return _sealed("covering", problem, epsilon=_text(epsilon), splits=splits)


def _splits(problem: NormalizedProblem, epsilon: Fraction) -> Iterable[tuple[list[Any], float]]:
    """The search again, by vertices alone. Its pieces hold the checker's, which are no wider."""
    engine = branch_and_bound
    search = ExactBranchAndBound(problem, epsilon)
    rows = problem.arr._hyperplanes.first[problem.near].tolist()

    def written(action: float, offset: float, *normal: float) -> Any:
        if action == engine.TRIM:
            return [str(int(x * engine.TANGENT_SCALE)) for x in (*(-x for x in normal), offset)]
        return rows[int(action)] if action >= 0 else None

    while not search.finished:
        log = search.advance()
        if search.unsettled:
            raise LimitError(
                "epsilon is so close to the width of a cell that no covering was found; "
                "try a slightly larger one"
            )
        entries = [written(*entry) for entry in log.tolist()]
        if len(log) and log[-1, 0] == engine.UNSETTLED:
            entries[-1:] = search.splits
        yield entries, search.share


def _pair(finding: Finding, above: Fraction) -> Certificate:
    """The witness, and a short length that it reaches, which is above another."""
    points = _off_the_walls(finding, above)
    square = squared_distance(*points)
    scale = Fraction(10) ** (15 - numbers.exponent(square) * 3 // 20)
    while (length := math.isqrt(math.floor(square * scale**2)) / scale) <= above:
        scale *= 10**15
    return {"points": [_texts(point) for point in points], "length": _text(length)}


def _off_the_walls(finding: Finding, above: Fraction) -> tuple[numbers.Point, numbers.Point]:
    """A chord along a wall proves nothing to the checker, so one end moves into the cell."""
    problem, (one, other) = problem_of(finding), finding.witness
    ends = homogeneous(one), homogeneous(other)
    if all(any(dot(wall, end) for end in ends) for wall in problem.window._walls(problem.dim)):
        return one, other
    share = Fraction(1)
    while True:
        share /= 10**15
        moved = tuple(a + share * (b - a) for a, b in zip(one, finding.inner))
        if squared_distance(moved, other) > above**2:
            return moved, other


def _sealed(kind: str, problem: NormalizedProblem, **fields: Any) -> Certificate:
    window: dict[str, Any]
    if problem.in_ball:
        window = {"ball": {"radius": _text(problem.unit), "center": _texts(problem.origin)}}
    else:
        walls = problem.window._walls(problem.dim)
        window = {"walls": [_texts([*(-entry for entry in wall[1:]), wall[0]]) for wall in walls]}
    certificate = {
        "format": checker.FORMAT,
        "version": checker.VERSION,
        "kind": kind,
        "claim": checker.KINDS[kind][1].format(**fields),
        "dim": problem.dim,
        "window": window,
        "rows": [_texts(row) for row in problem.arr.exact_rows],
        **fields,
    }
    return {**certificate, "digest": checker.digest(certificate)}


def _text(value: Fraction | int) -> str:
    if max(abs(value.numerator), value.denominator) >= _TOO_LONG:
        raise LimitError(f"a certificate's numbers are limited to {numbers.MAX_DIGITS} digits")
    if value.denominator == 1 or 10**_PLACES % value.denominator:
        return str(value)
    whole, rest = divmod(abs(value) * 10**_PLACES, 10**_PLACES)
    return f"{'-' * (value < 0)}{whole}.{int(rest):0{_PLACES}}".rstrip("0")


def _texts(values: Iterable[Fraction | int]) -> list[str]:
    return list(map(_text, values))
