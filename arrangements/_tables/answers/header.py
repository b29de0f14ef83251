"""The header of a table of answers, which may take several rows.

Answers need hold no number and an item's name may be one, so the header is first sought by its
words, and only then by its shape.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from arrangements._tables.answers import labels
from arrangements._tables.answers.survey import Survey
from arrangements._tables.formats import numerals
from arrangements._tables.formats.grid import Grid, Record
from arrangements._tables.item_names import ItemNames
from arrangements._tables.schema import header
from arrangements._tables.schema.hints import Hints, code_in
from arrangements._tables.schema.options import Options
from arrangements._tables.schema.table import Table, key_of, name_in

_MOST_TITLES = 50  # rows above a header that is found by its words
_MOST_ROWS = 3  # of a header, below its first


def survey_in(grid: Grid, names: ItemNames, hints: Hints, options: Options) -> Survey:
    sample = grid.records[: header.SAMPLE_RECORDS]
    position = _position(sample, names, hints, options)
    if position is None:
        table = header.table_without_header(grid, options)
        return Survey(table, names, hints, [(label,) for label in table.labels], Counter())
    top, below = grid.records[position], grid.records[position + 1 :]
    odd = [row for row in below if len(row.cells) == 1 or row.cells == top.cells]
    repeats = {row.line for row in odd if row.cells == top.cells and not _has_numbers(row)}
    remarks = {row.line for row in odd if _is_remark(row, top, names)}
    skipped = Counter({"repeating the header": len(repeats), "without an answer": len(remarks)})
    if lost := repeats | remarks:
        kept = tuple(row for row in below if row.line not in lost)
        grid = replace(grid, records=grid.records[: position + 1] + kept)
    table = header.table_below(grid, position, options)

    above = [row for row in sample[:position][-1:] if _is_upper_row(row, table)]
    more = table.rows[: _further_rows(table, names, hints)]
    skipped["more of the header"] = len(more)
    texts = [*(row.cells for row in above), table.labels, *(row.cells for row in more)]
    titles = [
        tuple(name_in(text) for text in column if key_of(text) and not _is_import_id(text))
        for column in zip(*texts)
    ]
    shown = tuple(label or next(iter(own), "") for label, own in zip(table.labels, titles))
    table = replace(table, labels=shown, rows=table.rows[len(more) :])
    return Survey(table, names, hints, titles, skipped)


def _position(
    sample: Sequence[Record], names: ItemNames, hints: Hints, options: Options
) -> int | None:
    asked = {key_of(label) for label in (hints.winner, hints.loser, hints.person) if label}
    filled = [sum(map(bool, record.cells)) for record in sample]
    by_shape = header.header_position(sample, replace(options, columns=None))
    for position, record in enumerate(sample[:_MOST_TITLES]):
        cells = [cell.removeprefix("# ") for cell in record.cells]
        worded = [x for x in cells if not names.matches(x) and labels.number_in(x) == x]
        roles = set(map(labels.role_of, worded))
        is_full = filled[position] >= max(2, *filled[position:])
        is_first = not position or filled[position] > max(filled[:position])
        keys = set(map(key_of, cells))
        if {"winner", "loser"} <= roles or {"p1", "q1"} <= keys:
            return position
        if is_full and is_first and (asked & keys or "person" in roles):
            return position
        mentions = [c for c, cell in enumerate(cells) if names.mentioned(cell)[0]]
        if len(mentions) > 1 and (is_full or not header.is_comment(record)):
            named = [c for c in mentions if not numerals.is_number(cells[c])]
            after = [row.cells for row in sample[position + 1 : position + 4]]
            are_answers = [
                any(names.matches(cell) for row in after for cell in row[c : c + 1])
                for c in named
                if names.matches(cells[c])
            ]
            if sum(are_answers) > 1 or (are_answers and all(are_answers) and not is_first):
                if by_shape is not None and by_shape < position:
                    return by_shape
                return position - 1 if position and filled[position - 1] > 1 else None
            if (named and after) or is_first:
                return position
            break
    return None if by_shape == 0 and _is_ranking(sample) else by_shape


def _is_ranking(sample: Sequence[Record]) -> bool:
    """Whether the first row holds names that the rows below hold in other orders."""
    top = sample[0].cells
    others = (row.cells for row in sample if row.cells != top and len(row.cells) == len(top))
    return all(top) and not _has_numbers(sample[0]) and set(top) <= set().union(*others)


def _has_numbers(row: Record) -> bool:
    return any(map(numerals.is_number, row.cells))


def _is_remark(row: Record, top: Record, names: ItemNames) -> bool:
    """Words that stand alone on a line, such as `End of block 1`, and are no row gone wrong."""
    if not len(row.cells) == 1 < len(top.cells):
        return False
    (text,) = row.cells
    is_prose = " " in text and not any(mark in text for mark in ",;\t")
    return is_prose and not names.matches(text) and len(names.mentioned(text)[0]) < 2


def _is_upper_row(row: Record, table: Table) -> bool:
    is_wide = len(row.cells) == len(table.labels) and sum(map(bool, row.cells)) > 1
    return is_wide and not _has_numbers(row) and not header.is_comment(row)


def _is_import_id(cell: str) -> bool:
    return cell.startswith("{") and "ImportId" in cell  # the last row of Qualtrics' header


def _further_rows(table: Table, names: ItemNames, hints: Hints) -> int:
    """How many of the first rows go on with the header: they have words above numbers."""
    rows = table.rows[: header.SAMPLE_RECORDS]
    for count, row in enumerate(rows[:_MOST_ROWS], 1):
        if any(map(_is_import_id, row.cells)):
            return count
    count = 0
    while count < min(_MOST_ROWS, len(rows) - 1) and not _has_numbers(rows[count]):
        row, columns = rows[count], list(zip(*(row.cells for row in rows[count + 1 :])))
        said = [
            c
            for c, cell in enumerate(row.cells)
            if not numerals.is_missing(cell) and code_in(cell) not in hints.missing
        ]
        over_numbers = [c for c in said if numerals.is_number(columns[c][-1])]
        is_indented = not row.cells[0] and all(columns[0])
        is_echo = any(row.cells.count(row.cells[c]) > 2 for c in said)
        if any(row.cells[c] in columns[c] for c in said):
            break
        if not (len(over_numbers) > 1 or (is_indented and (over_numbers or is_echo))):
            break
        if not is_indented and not any(
            names.mentioned(row.cells[c])[0] or table.keys[c] in key_of(row.cells[c]) for c in said
        ):
            table.note(
                f"took {table.shown(row)} in {table.source.line_word} {row.line} for more of the "
                "header, since it has words where the rows below have numbers"
            )
        count += 1
    return count
