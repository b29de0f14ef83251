"""The options that say how to read answers, and the lines of a report on how they were read."""

from argparse import Namespace, _ArgumentGroup
from collections.abc import Sequence

from arrangements._cli import input_options
from arrangements._cli.report import Report
from arrangements._tables.read_answers import Panel, panel_in
from arrangements._tables.responses import Choices, Person
from arrangements._tables.schema.hints import KINDS, Hints, missing_codes
from arrangements._text import counted

_MOST_COLUMNS = 6  # of one role, that a report names one by one


def add_reading(group: _ArgumentGroup) -> None:
    """For a command whose arguments `file` and `items` are the answers and the items."""
    add = group.add_argument
    add("--kind", choices=KINDS, help="of ANSWERS (default: by what it holds)")
    add(
        "--winner",
        metavar="COLUMN",
        help="the column that says what was preferred; with its codes, COLUMN=FIRST,SECOND,TIE",
    )
    add("--loser", metavar="COLUMN", help="the column that says what was not preferred")
    add("--person", metavar="COLUMN", help="the column that tells people apart, or none")
    add("--count", metavar="COLUMN", help="the column of counts or weights, or none")
    add("--missing", metavar="A,B", action="append", help="the codes for no answer, such as -99")
    input_options.add_format(group)
    add("--items-sheet", metavar="SHEET", help="the sheet of --items")
    input_options.add_coordinates(group)


def read(arguments: Namespace) -> Panel:
    missing = frozenset().union(*map(missing_codes, arguments.missing or ()))
    columns = arguments.winner, arguments.loser, arguments.person, arguments.count
    hints, options = Hints(arguments.kind, *columns, missing), input_options.options(arguments)
    return panel_in(arguments.file, arguments.items, hints, options, arguments.items_sheet)


def noun(panel: Panel) -> str:
    """What one response of this panel is called."""
    return {"ratings": "rating", "ranks": "rank", "preflib": "rank"}.get(panel.kind, "answer")


def responses(person: Person) -> int:
    """With their counts, and without ties and blanks."""
    given = person._responses
    if isinstance(given, Choices):
        return round(given.weights[given.signs != 0].sum())
    return len(given.items)


def _ties(person: Person) -> int:
    """Tied answers, or tied pairs of items."""
    given = person._responses
    if isinstance(given, Choices):
        return round(given.weights[given.signs == 0].sum())
    return len(given.items) * (len(given.items) - 1) // 2 - given.size


def report_on(panel: Panel) -> Report:
    """A report that starts with what was read, and how."""
    report, summary = Report(), panel._summary
    given = sum(responses(group) * group._count for group in panel._groups)
    ties = sum(_ties(group) * group._count for group in panel._groups)
    about = " to pairs" if panel.names is None else f" about {counted(len(panel.names), 'item')}"
    space = f" in {counted(len(panel.columns), 'dimension')}" if panel.columns else ""
    people = counted(len(panel), "person", "people")
    report.add(
        "Input",
        f"{panel._source.name}: {counted(given, noun(panel))} of {people}{about}{space}",
        kind=panel.kind,
    )
    sheet = "" if summary.sheet is None else f", on the sheet {summary.sheet}"
    report.add(
        "Read as",
        summary.layout + sheet,
        reading={
            "layout": summary.layout,
            "sheet": summary.sheet,
            "used": summary.used,
            "dropped": summary.dropped,
            "people": len(panel),
            "answers": given,
            "ties": ties,
            "skipped": sum(summary.skipped.values()),
        },
    )
    if summary.used:
        report.add("", "; ".join(f"{role}: {_some(own)}" for role, own in summary.used.items()))
    if summary.dropped:
        report.add("", f"not used: {_some(summary.dropped)}")
    tied = counted(ties, "tie" if noun(panel) == "answer" else "tied pair")
    reasons = ", ".join(f"{count:,} {why}" for why, count in summary.skipped.items())
    skipped = counted(sum(summary.skipped.values()), "row")
    report.add("", f"{tied}; {skipped} skipped{': ' * bool(reasons)}{reasons}")
    return report


def _some(labels: Sequence[str]) -> str:
    short = [label if len(label) <= 40 else f"...{label[-37:]}" for label in labels]
    if len(short) <= _MOST_COLUMNS:
        return ", ".join(short)
    return f"{', '.join(short[:2])}, ..., {short[-1]} ({len(short):,} columns)"
