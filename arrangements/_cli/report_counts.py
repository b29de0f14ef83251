"""The count of cells in all of space, set beside its bounds."""

import math

import numpy as np

from arrangements import theory
from arrangements._cli.report import Report
from arrangements._geometry.arrangement import Arrangement
from arrangements._text import number, number_at_most


def most_cells(arrangement: Arrangement) -> int:
    """The least bound that is known without counting, to judge whether counting can end."""
    return min(_buck(arrangement), _rankings(arrangement) or _buck(arrangement))


def report_count(report: Report, arrangement: Arrangement, count: int | None) -> None:
    """The count, or None if it was not made, with the bounds and why it falls short of them."""
    buck, rankings = _buck(arrangement), _rankings(arrangement)
    stated = "not counted, since there may be too many" if count is None else number(count)
    report.add("Cells in space", stated)
    verdict = "" if count is None else f": {_against_buck(arrangement, count)}"
    text = number_at_most(buck) + verdict
    report.add("Buck's bound", text, buck_bound=buck, rankings_bound=rankings)
    if rankings is not None:
        verdict = "" if count is None else f": {_against_rankings(arrangement, count, rankings)}"
        report.add("Rankings bound", number_at_most(rankings) + verdict)


def _buck(arrangement: Arrangement) -> int:
    return theory.buck(len(arrangement._hyperplanes), arrangement.dim)


def _positions(arrangement: Arrangement) -> int:
    return len(np.unique(arrangement._catalogue.position_ids)) if arrangement._catalogue else 0


def _rankings(arrangement: Arrangement) -> int | None:
    positions = _positions(arrangement)
    return theory.rankings(positions, arrangement.dim) if positions else None


def _has_all_pairs(arrangement: Arrangement) -> bool:
    if arrangement._catalogue is None or arrangement.pairs is None:
        return False
    compared = np.sort(arrangement._catalogue.position_ids[arrangement.pairs], axis=1)
    return len(np.unique(compared, axis=0)) == math.comb(_positions(arrangement), 2)


def _against_buck(arrangement: Arrangement, count: int) -> str:
    short = _buck(arrangement) - count
    if not short:
        return "reached"
    if _positions(arrangement) >= 3 and _has_all_pairs(arrangement):
        flat = {2: "point", 3: "line", 4: "plane"}.get(arrangement.dim, "flat of codimension 2")
        reason = f"the three bisectors of any three items meet in one {flat}, or are parallel"
    elif arrangement.is_central and len(arrangement._hyperplanes) > arrangement.rank:
        reason = "these all pass through one point"
    elif arrangement.dim == 2:
        reason = "some of these lines are parallel, or three or more meet in a point"
    else:
        reason = "some of these hyperplanes fail to meet, or too many meet in one flat"
    return f"the count is {number(short)} short. The bound needs general position, but {reason}."


def _against_rankings(arrangement: Arrangement, count: int, rankings: int) -> str:
    if count == rankings:
        return "reached, so the items allow as many rankings as any could"
    reason = (
        "the items have further coincidences, such as equal midpoints, parallel pairs or "
        "four on a circle"
        if _has_all_pairs(arrangement)
        else "not all pairs are compared"
    )
    return f"the count is {number(rankings - count)} short, since {reason}."
