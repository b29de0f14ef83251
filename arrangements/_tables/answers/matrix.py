"""A matrix of wins: how often each row's item was preferred to each column's."""

from functools import partial

import numpy as np

from arrangements._tables.answers import labels, people
from arrangements._tables.answers.counts import counts_in
from arrangements._tables.answers.survey import Survey
from arrangements._tables.formats import numerals
from arrangements._tables.item_names import spelling_of
from arrangements._tables.layout_results import Found, Layout
from arrangements._tables.schema.hints import code_in
from arrangements._tables.schema.kinds import is_summary
from arrangements._tables.schema.table import words_of

_DIRECTIONS = {"rows": True, "row": True, "columns": False, "column": False}


def find(survey: Survey) -> Layout | None:
    if survey.hints.loser or (survey.hints.winner or "rows").casefold() not in _DIRECTIONS:
        return None
    table, is_told = survey.table, survey.hints.kind == "wins"
    heads = [_key(survey, label) for label in table.labels]
    for column in (*survey.columns[:3], *survey.columns[3:][-3:]) if survey.has_header else ():
        own = {_key(survey, cell) for cell in set(survey.sample(column)) if not is_summary(cell)}
        shared = own & set(heads)
        is_corner = heads[column] not in own and not numerals.is_number(table.labels[column])
        is_called_so = not column and survey.roles[column] in ("winner", "loser")
        is_square = len(shared) > 1 and 2 * len(shared) > len(own)
        if not (is_corner and (is_square or (shared and is_called_so))):
            continue
        columns = [
            c for c in survey.columns if heads[c] in own or (c > column and _is_item(survey, c))
        ]
        # Beside ratings, people may be numbered as the items are, or name their favourites.
        names = survey.sample(column)
        is_plain = is_square and len(set(names)) == len(names) and not survey.labelled("person")
        if not is_told and (survey.is_numeric(column) or not is_plain):
            place = {heads[c]: c for c in columns}
            pairs = ((row, place.get(_key(survey, row.cells[column]))) for row in table.rows[:200])
            diagonal = {row.cells[c] for row, c in pairs if c is not None}
            if not all(map(_is_nothing, diagonal - {"0.5", "0,5"})):
                continue
        if any(survey.is_numeric(c) for c in columns if heads[c] in own):
            return Layout(partial(_read, survey, column, columns))
    columns = [c for c in survey.columns if table.keys[c] or survey.sample(c)]
    if len(table.rows) != len(columns):
        return None
    is_hollow = all(
        _is_nothing(row.cells[c]) if r == place else numerals.is_number(row.cells[c])
        for r, row in enumerate(table.rows)
        for place, c in enumerate(columns)
    )
    is_found = is_told or (is_hollow and len(columns) > 2 and survey.has_header)
    return Layout(partial(_read, survey, None, columns)) if is_found else None


def _key(survey: Survey, name: str) -> int | str:
    found = survey.names.matches(name) if survey.names.are_given else []
    return found[0] if found else spelling_of(code_in(name))


def _is_item(survey: Survey, column: int) -> bool:
    """Of a column without a row, as an item that never won may have."""
    label = survey.table.labels[column]
    if survey.names.are_given:
        return bool(survey.names.matches(label))
    is_other = survey.roles[column] in ("count", "person", "rank", "rating") or is_summary(label)
    return bool(label) and survey.is_numeric(column) and not is_other


def _is_nothing(cell: str) -> bool:
    return code_in(cell) in ("0", "x", "—", "–") or numerals.is_blank(cell)


def _read(survey: Survey, names: int | None, columns: list[int]) -> Found:
    table, source = survey.table, survey.table.source
    survey.use("wins", *columns)
    rows = np.arange(len(table.rows))
    if names is not None:
        survey.use("items", names)
        is_total = survey.mapped(names, lambda x: is_summary(x) and not survey.names.matches(x)) > 0
        where = survey.filled([names]) & ~is_total[:, None]
        where &= survey.filled(columns).any(axis=1, keepdims=True)
        rows = np.flatnonzero(where)
        survey.skipped["without an answer"] += len(where) - len(rows)
        down = survey.items_in([names], ["row"], where)[rows, 0]
    if table.header_line is None and survey.names.items:
        if len(columns) != (count := len(survey.names.items)):
            raise table.error(f"the matrix has {len(columns)} rows, but there are {count} items")
        across = rows
    else:
        spelled = {} if survey.names.are_given else {spelling_of(x): x for x in survey.names.names}
        heads = (table.labels[c] for c in columns)
        heads = (x if survey.names.matches(x) else spelled.get(spelling_of(x), x) for x in heads)
        across = np.array(
            [survey.names.find(x, source, table.header_line, "the column") for x in heads]
        )
    if names is None:
        down = across
    # The diagonal holds anything from a dash to a half.
    survey.rewrite((rows[row], columns[c], "") for row, c in np.argwhere(down[:, None] == across))
    wins = np.nan_to_num(counts_in(survey, columns, rows))
    rows_win = _rows_win(survey, "" if names is None else _corner(survey, names))
    places, others = np.nonzero(wins)
    pairs = np.column_stack([down[places], across[others]])
    if len(pairs) > 2 and len(set((pairs[:, 0] < pairs[:, 1]).tolist())) == 1 and wins.max() > 1:
        table.note("only one triangle of the matrix is filled; the other was taken for no wins")
    signs = np.full(len(pairs), 1 if rows_win else -1)
    found = people.of_choices(survey, rows[places], pairs, signs, wins[places, others])
    winner, loser = ("row", "column") if rows_win else ("column", "row")
    return Found("wins", f"a matrix of the wins of each {winner} over each {loser}", found)


def _corner(survey: Survey, names: int) -> str:
    """What the rows are called: pandas prints that below what the columns are called."""
    below = survey.table.rows[0].cells
    is_label = sum(map(bool, below)) == 1 and labels.role_of(below[names]) in ("winner", "loser")
    return below[names] if is_label else survey.table.labels[names]


def _rows_win(survey: Survey, corner: str) -> bool:
    """Both ways are in use: Thurstone's tables have the column preferred to the row."""
    if survey.hints.winner:
        return _DIRECTIONS[survey.hints.winner.casefold()]
    roles = [x for x in map(labels.role_of, words_of(corner)) if x in ("winner", "loser")]
    if not roles and survey.hints.kind != "wins":
        survey.table.note(
            "took the table for a matrix of how often each row's item beat each column's; "
            f"{survey.spelled('winner', 'rows')} or {survey.spelled('winner', 'columns')} "
            f"settles it, or {survey.spelled('kind', 'ratings')} if each row is a person"
        )
    return roles[:1] != ["loser"]
