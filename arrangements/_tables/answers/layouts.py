"""Which layout a file of answers has, and on which sheet."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain

from arrangements._storage.atomic import PathLike
from arrangements._tables import read_geometry
from arrangements._tables.answers import (
    choices,
    long,
    matrix,
    orderings,
    pairs,
    people,
    preflib,
    questions,
    sides,
    wide,
)
from arrangements._tables.answers.header import survey_in
from arrangements._tables.answers.survey import Survey
from arrangements._tables.formats import delimited, sources
from arrangements._tables.formats.grid import Grid, Record, Source, gather, quoted
from arrangements._tables.item_names import ItemNames
from arrangements._tables.layout_results import Found, Layout, Summary
from arrangements._tables.schema.hints import Hints
from arrangements._tables.schema.options import Options
from arrangements.errors import InputError, _ignoring

_SCORES = ("ranks", "ratings")


def _named_columns(survey: Survey, fewest: int) -> Layout | None:
    """Columns that are named after given items outweigh one that names a favourite."""
    fewest = 2 if len(survey.columns) == 2 else fewest
    return wide.find(survey, fewest) if survey.names.are_given else None


# The first that fits is read, so those that other tables could be taken for come last.
_LAYOUTS: list[tuple[Callable[[Survey], Layout | None], tuple[str, ...]]] = [
    (partial(pairs.find, by_labels=True), ("pairs",)),
    (matrix.find, ("wins",)),
    (questions.find, ("answers",)),
    (partial(_named_columns, fewest=3), _SCORES),
    (choices.find, ("answers", "wins")),
    (partial(pairs.find, by_labels=False), ("pairs",)),
    (orderings.find_in_columns, ("ranks",)),
    (partial(orderings.find_in_cells, surely=True), ("ranks",)),
    (questions.find_untitled, ("answers",)),
    (partial(_named_columns, fewest=2), _SCORES),
    (long.find, (*_SCORES, "answers")),
    (choices.find_bare, ("answers",)),
    (wide.find, _SCORES),
    (partial(orderings.find_in_cells, surely=False), ("ranks",)),
]


def read(
    path: PathLike, names: ItemNames, hints: Hints, options: Options
) -> tuple[Found, Source, Summary]:
    source = sources.source_of(path)
    content = read_geometry.content_of(source, path, options)
    if isinstance(content, str) and preflib.is_preflib(source, content, hints.kind):
        for hint in "winner", "loser", "person", "count":
            if getattr(hints, hint):
                raise source.error(None, f"{options.spelled(hint)} does not apply to PrefLib")
        found = preflib.read(source, content, names)
        return found, source, Summary(found.layout, {}, [], {})
    grids = _splittings(source, content) if isinstance(content, str) else list(content)
    grid = grids[0] if len(grids) == 1 else max(grids, key=partial(_promise, names, hints, options))
    read_geometry.note_sheet(grid, options)
    survey = survey_in(grid, names, hints, options)
    told = {hint: survey.asked(hint) for hint in ("count", "person") if hints.person != "columns"}
    if (layout := _layout(survey)) is None:
        raise _refusal(survey)
    found = layout.read()
    if told.get("count") is not None and told["count"] not in survey.used:
        raise survey.table.error(f"{options.spelled('count')} does not apply to {found.layout}")
    if not names.are_given:
        people.note_alike(survey, names.names, "items")
    return found, grid.source, survey.summary(found.layout)._replace(sheet=grid.sheet)


def _layout(survey: Survey) -> Layout | None:
    kind = survey.hints.kind
    _split_pairs(survey)
    finders = (find for find, kinds in _LAYOUTS if kind is None or kind in kinds)
    return next(filter(None, (find(survey) for find in finders)), None)


def _split_pairs(survey: Survey) -> None:
    """Two items in one cell, beside a choice between them, get a column each."""
    if not (survey.labelled("choice", "winner") or survey.hints.winner):
        return
    for column in survey.columns if len(survey.item_columns) < 2 else ():
        is_outcome = survey.roles[column] in ("choice", "winner", "loser")
        if not is_outcome and set(map(len, orderings.lists_in(survey, column))) == {2}:
            cells = survey.table.cells(column)
            both = {x: [*chain(*orderings.entries_in(x)), "", ""][:2] for x in set(cells)}
            survey.append(["first item", "second item"], map(both.__getitem__, cells))
            survey.use("items", column)
            return


def _splittings(source: Source, text: str) -> list[Grid]:
    """The file's cells, and then those between runs of spaces, which words alone do not betray."""
    grids = [delimited.read_delimited(source, text)]
    if all(len(record.cells) == 1 for record in grids[0].records[-3:]):
        grids += [gather(source, delimited.split_records(source, text, x), x) for x in ("  ", " ")]
    return grids


def _promise(names: ItemNames, hints: Hints, options: Options, grid: Grid) -> tuple[int, int]:
    """The first that surely holds answers is the best, and then the longest that may."""
    head = replace(grid, records=grid.records[:500])
    with _ignoring(), suppress(InputError):
        if layout := _layout(survey_in(head, names, hints, options)):
            return (2, 0) if layout.is_sure else (1, len(grid.records))
    return 0, len(grid.records)


def _refusal(survey: Survey) -> InputError:
    table, hints = survey.table, survey.hints
    for label in sides.stated(survey)[0], hints.loser:
        if label and survey.called(label) is None:
            table.find(label)
    roles = {role: survey.labelled(role) for role in ("winner", "loser")}
    for own, other in ("winner", "loser"), ("loser", "winner"):
        if (roles[own] or getattr(hints, own)) and not roles[other] and not getattr(hints, other):
            return table.error(
                f"there is no column {quoted(other)} in {table.shown(_top(survey))}, nor two that "
                f"hold the items; name it with {survey.spelled(other)}"
            )
    what = f"no header of {hints.kind or 'answers'}"
    if survey.has_header and survey.names.are_given and not survey.item_columns:
        what += ", and no column holds or is named after any of the items"
    return table.source.error(
        _top(survey).line,
        f"{table.shown(_top(survey))} is {what}; name the columns with {survey.spelled('winner')} "
        f"and {survey.spelled('loser')}, or say what the table holds with {survey.spelled('kind')}",
    )


def _top(survey: Survey) -> Record:
    table = survey.table
    return table.rows[0] if table.header_line is None else Record(table.header_line, table.labels)
