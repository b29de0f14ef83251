"""How `locate` names the answers that an estimate contradicts."""

from typing import Any

from arrangements._cli.report import Report
from arrangements._learning.estimation.result import Estimate
from arrangements._tables.read_answers import Panel
from arrangements._tables.responses import Choices, Person

_MOST_NAMED, _MOST_NAMED_IN_A_PANEL = 10, 3


def doubted(panel: Panel, person: Person, found: Estimate) -> list[dict[str, Any]]:
    """Each contradicted answer once, whatever its count. A pair of points has no names."""
    arr, given, rows = person.arrangement, person._responses, found.violated
    assert arr is not None
    if isinstance(given, Choices):
        lines = given.lines[person._rows[rows]].tolist()
    else:
        lines = [given.line] * len(rows)
    if panel.names is None or arr.pairs is None:
        return [{"line": line, "winner": None, "loser": None} for line in dict.fromkeys(lines)]
    return [
        {"line": line, "winner": panel.names[winner], "loser": panel.names[loser]}
        for line, winner, loser in dict.fromkeys(zip(lines, *arr.pairs[rows].T.tolist()))
    ]


def add_doubts(report: Report, panel: Panel, facts: list[dict[str, Any]]) -> None:
    """For one person, the answers. For a panel, only those that the nearest cells contradict."""
    is_least = all(one["method"] == "fewest_errors" for one in facts)
    doubting = [one for one in facts if one.get("doubted")]
    if not doubting or not (is_least or len(facts) == 1):
        return
    most = _MOST_NAMED if len(facts) == 1 else _MOST_NAMED_IN_A_PANEL
    for place, one in enumerate(doubting):
        named = [_named(answer, panel._source.line_word) for answer in one["doubted"][:most]]
        rest = len(one["doubted"]) - len(named)
        text = "; ".join(named) + f"; and {rest:,} more, which --json lists" * (rest > 0)
        report.add("" if place else "Doubted", f"{one['person']}: " * (len(facts) > 1) + text)
    if is_least:
        report.add("", "No cell contradicts fewer, but another may do as well.")


def _named(answer: dict[str, Any], line_word: str) -> str:
    where = f"{line_word} {answer['line']}"
    if answer["winner"] is None:
        return where
    return f"{answer['winner']} over {answer['loser']} ({where})"
