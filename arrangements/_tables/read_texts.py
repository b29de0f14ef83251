"""Tables with a text about an item in each row."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from arrangements._learning.embedding.embed_texts import is_empty
from arrangements._storage.atomic import PathLike
from arrangements._tables.formats import numerals
from arrangements._tables.formats.grid import Source, listed, quoted
from arrangements._tables.read_geometry import read_table
from arrangements._tables.schema.columns import name_column
from arrangements._tables.schema.options import Options
from arrangements._tables.schema.table import Table, key_of

_TEXT_LABELS = ("text", "texts", "description", "descriptions", "review", "reviews")
_LONGEST_LABEL = 4  # words; a guessed column with more is headed by its first text
_MOST_NAMED = 5


@dataclass(frozen=True)
class Texts:
    """Items with distinct names, each with a text that is not empty."""

    source: Source
    name_label: str | None  # None if the items are named by their place in the table
    text_label: str
    names: tuple[str, ...]
    texts: tuple[str, ...]
    rows: int
    skipped: int


def read_texts(
    path: PathLike,
    name_label: str | None = None,
    text_label: str | None = None,
    pool: bool = False,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Texts:
    """With `pool`, the rows of one name are one item; otherwise each row is an item."""
    asked = tuple(label for label in (name_label, text_label) if label)
    options = Options(columns=asked or None, sheet=sheet, encoding=encoding, as_flags=True)
    table = read_table(path, options)
    if not table.rows:
        raise table.error(f"there are no texts below the header {listed(table.labels)}")
    naming, wording = _columns(table, name_label, text_label)
    if pool and naming is None:
        raise table.error("--pool needs a column of names; choose it with --name-column")
    table.check_calculated([wording])
    table.note_errors(wording, "which is no text")
    texts = ["" if numerals.is_missing(cell) else cell for cell in table.cells(wording)]
    used = [row for row, text in enumerate(texts) if not is_empty(text)]
    if not used:
        raise table.error(f"every text in the column {quoted(table.labels[wording])} is empty")
    _note_lines(table, "skipped the empty text", [r for r, t in enumerate(texts) if is_empty(t)])
    names = _names(table, naming, used, pool)
    items = [(name, texts[row]) for name, row in zip(names, used)]
    items = _pooled(items) if pool else _told_apart(table, items)
    return Texts(
        table.source,
        None if naming is None else table.labels[naming],
        table.labels[wording],
        tuple(name for name, _ in items),
        tuple(text for _, text in items),
        len(texts),
        len(texts) - len(used),
    )


def _columns(table: Table, names: str | None, texts: str | None) -> tuple[int | None, int]:
    naming = None if names is None else table.find(names)
    wording = _text_column(table, naming) if texts is None else table.find(texts)
    return name_column(table, [wording]) if naming is None else naming, wording


def _text_column(table: Table, naming: int | None) -> int:
    """A column labelled as texts, else the one with the most letters."""
    for label in _TEXT_LABELS:
        if label in table.keys and table.find(label) != naming:
            return table.find(label)
    free = [column for column in range(len(table.labels)) if column != naming]
    table.check_calculated(free)  # any of them may be the longest
    letters = {column: sum(map(str.isalpha, "".join(table.cells(column)))) for column in free}
    if not any(letters.values()):
        raise table.error(f"no column of {listed(table.labels)} holds texts")
    column = max(free, key=letters.__getitem__)
    label = table.labels[column]
    if table.header_line is None or len(label.split()) > _LONGEST_LABEL:
        raise table.source.error(
            table.header_line or table.rows[0].line,
            "this seems to be no header; add one such as name,text, or pass --text-column",
        )
    table.note(f"took the texts from the column {quoted(label)}; --text-column chooses another")
    return column


def _names(table: Table, column: int | None, used: Sequence[int], pool: bool) -> list[str]:
    given = [""] * len(table.rows) if column is None else table.names(column)
    nameless = [row for row in used if not given[row]]
    if pool and nameless:
        message = "the name is empty, so --pool cannot tell which item the text is about"
        raise table.source.error(table.rows[nameless[0]].line, message)
    if column is not None:
        _note_lines(table, "numbered the item without a name", nameless)
    return [" ".join(given[row].split()) or f"item {row + 1}" for row in used]


def _pooled(items: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """Names match in any letter case, and the first spelling is kept."""
    groups = defaultdict(list)
    for item in items:
        groups[key_of(item[0]) or item[0]].append(item)
    return [(group[0][0], "\n".join(text for _, text in group)) for group in groups.values()]


def _told_apart(table: Table, items: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """The second "Stout" becomes "Stout (2)", or a higher number if that is another's name."""
    taken = {name for name, _ in items}
    last: Counter[str] = Counter()
    distinct = []
    for name, text in items:
        last[name] += 1
        while last[name] > 1 and f"{name} ({last[name]})" in taken:
            last[name] += 1
        distinct.append((name if last[name] == 1 else f"{name} ({last[name]})", text))
    if renamed := [name for name, _ in distinct if name not in taken]:
        table.note(
            f"told repeated names apart as {listed(renamed, _MOST_NAMED)} ({len(renamed):,} in "
            "all); if they are several texts about one item, pass --pool"
        )
    return distinct


def _note_lines(table: Table, what: str, rows: Sequence[int]) -> None:
    if rows:
        lines = ", ".join(str(table.rows[row].line) for row in rows[:_MOST_NAMED])
        more = f" and {len(rows) - _MOST_NAMED:,} more" if len(rows) > _MOST_NAMED else ""
        table.note(f"{what} in {table.source.line_word}{'s' * (len(rows) > 1)} {lines}{more}")
