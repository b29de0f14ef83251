"""The exact vertices, volume and squared diameter of each cell of a small example."""

from fractions import Fraction
from typing import Any

from arrangements._cli.report import Report
from arrangements._exact.numbers import MAX_DIGITS
from arrangements._geometry.cell import Cell
from arrangements._geometry.complex import CellComplex
from arrangements.errors import LimitError

MAX_CELLS, MAX_DIMENSION = 200, 4
_CUT = "the ball cuts this cell, so it is no polytope; choose a --box"
_TOO_LONG = f"a number is past the limit of {MAX_DIGITS} characters"


def report_exact(report: Report, cells: CellComplex) -> None:
    report.facts["exact_cells"] = found = [_facts(cell) for cell in cells]
    for index, facts in enumerate(found):
        signs = "".join("+" if sign > 0 else "-" for sign in facts["signs"])
        report.add(f"Cell {index}", signs or "the whole window")
        for place, vertex in enumerate(facts["vertices"] or ()):
            report.add("" if place else "  vertices", f"({', '.join(vertex)})")
        if facts["vertices"] == []:
            report.add("  vertices", "none")
        for key, label in ("volume", "  volume"), ("squared_diameter", "  diameter^2"):
            if facts[key] is not None:
                report.add(label, facts[key])
        lacking: dict[str, list[str]] = {}
        for key, reason in facts["missing"].items():
            lacking.setdefault(reason, []).append(key.removeprefix("squared_"))
        for reason, keys in lacking.items():
            report.add("", f"no exact {' or '.join(keys)}: {reason}")


def _facts(cell: Cell) -> dict[str, Any]:
    """A value that the cell lacks is None, and `missing` says why."""
    facts: dict[str, Any] = {"signs": cell.signs.tolist()}
    missing = {}
    for key in "vertices", "volume", "squared_diameter":
        facts[key] = None
        try:
            if key != "vertices" and cell._polytope.overhang > 0:
                missing[key] = _CUT
            else:
                facts[key] = _written(getattr(cell, f"exact_{key}"))
        except LimitError as error:
            missing[key] = str(error)
    return facts | {"missing": missing}


def _written(value: Any) -> Any:
    """Numbers, in tuples of any depth, as text that the package reads back."""
    if isinstance(value, tuple):
        return list(map(_written, value))
    parts = [value] if isinstance(value, Fraction) else _rationals_in(value)
    if any(max(abs(x.numerator), x.denominator) >= 10**MAX_DIGITS for x in parts):
        raise LimitError(_TOO_LONG)  # before str refuses it
    if len(text := str(value)) > MAX_DIGITS:
        raise LimitError(_TOO_LONG)
    return text


def _rationals_in(expression: Any) -> list[Any]:
    return [atom for atom in expression.atoms() if atom.is_Rational]
