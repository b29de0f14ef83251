"""A panel as arrays: from `read_answers`, a DataFrame, or rows of (person, winner, loser)."""

import os
import reprlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Protocol, runtime_checkable

import numpy as np

from arrangements._arrays import Bools, Floats, Ints
from arrangements._learning.unfolding.comparisons import Orders, Pairs, Responses
from arrangements.errors import InputError, LimitError, _warn

MAX_PEOPLE, MAX_ITEMS, MAX_PAIRS = 1_000_000, 3_000, 10_000_000
_PERSON_LABELS = ("person", "participant", "respondent", "subject", "taster", "judge", "user")
_ROW_LABELS = ("id", "name", "index", "unnamed: 0")  # the last is pandas' for a saved index
_FORMS = "what read_answers gives, a DataFrame, or rows of (person, winner, loser)"


@runtime_checkable
class ReadPanel(Protocol):
    """What `read_answers` gives. Each person's `_responses` are choices or scores."""

    names: tuple[str, ...] | None
    _groups: Sequence[Any]

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[Any]: ...


class NamedResponses(NamedTuple):
    people: tuple[str, ...]
    items: tuple[str, ...]
    responses: Responses
    in_order: bool = True  # whether the caller knows the order of the items

    def answered(self) -> Bools:
        """For each item, whether anyone said anything of it."""
        given = self.responses
        used = given.item if isinstance(given, Orders) else np.append(given.winner, given.loser)
        return np.bincount(used, minlength=len(self.items)) > 0

    def among(self, kept: Bools) -> "NamedResponses":
        """Without some items that nobody answered about."""
        given, places = self.responses, np.cumsum(kept) - 1
        shape = len(self.people), int(kept.sum())
        if isinstance(given, Orders):
            given = replace(given, shape=shape, item=places[given.item])
        else:
            given = replace(
                given, shape=shape, winner=places[given.winner], loser=places[given.loser]
            )
        items = tuple(name for name, keeps in zip(self.items, kept) if keeps)
        return self._replace(items=items, responses=given)


def as_name(value: Any) -> str:
    """Names are text. A whole number is the same name as a float, which pandas may make of it."""
    is_whole = isinstance(value, float | np.floating) and float(value).is_integer()
    return str(int(value)) if is_whole else str(value)


def read_panel(panel: Any) -> NamedResponses:
    if isinstance(panel, ReadPanel):
        found = _from_file(panel)
    elif hasattr(panel, "columns") and hasattr(panel, "index"):
        found = _from_frame(panel)
    elif isinstance(panel, str | bytes | os.PathLike):
        raise InputError(f"panel must be {_FORMS}; for a file, pass ar.read_answers({panel!r})")
    elif isinstance(panel, Iterable) and not isinstance(panel, Mapping):
        found = _from_rows(panel)
    else:
        raise InputError(f"panel must be {_FORMS}, not {reprlib.repr(panel)}")
    _check_size(len(found.people), found.responses.size)
    if isinstance(found.responses, Pairs) and found.responses.size:
        # Pairs cut from rankings would predict each other, and flatter every score.
        return found._replace(responses=found.responses.as_orders() or found.responses.capped())
    return found


def _check_size(people: int, pairs: int) -> None:
    for count, limit, what in (people, MAX_PEOPLE, "people"), (pairs, MAX_PAIRS, "pairs"):
        if count > limit:
            raise LimitError(
                f"{count:,} {what} are past the limit of {limit:,} for a map; "
                "take a sample of the people"
            )


def _from_file(panel: ReadPanel) -> NamedResponses:
    if panel.names is None:
        raise InputError("these answers are about points, so there is no map to learn; locate them")
    columns: list[list[Any]] = []
    for said in (group._responses for group in panel._groups):
        if said.origin == "pairs":
            kept = (said.signs != 0) & ((counts := said.repeats()) > 0)
            columns.append([*said.pairs[kept].T, counts[kept].astype(float)])
        else:
            columns.append([said.items, said.merits])
    copies = [group._count for group in panel._groups]
    _check_size(len(panel), sum(len(own[0]) * times for own, times in zip(columns, copies)))
    if not columns:
        raise InputError("the panel has no people")
    person = np.repeat(np.arange(len(panel)), np.repeat([len(own[0]) for own in columns], copies))
    arrays = [np.concatenate(list(map(np.tile, column, copies))) for column in zip(*columns)]
    kind: Any = Pairs if len(arrays) == 3 else Orders
    people = tuple(one.name or str(place) for place, one in enumerate(panel, 1))
    return NamedResponses(
        people, panel.names, kind((len(people), len(panel.names)), person, *arrays)
    )


def _from_rows(rows: Iterable[Any], counts: Floats | None = None) -> NamedResponses:
    triples = []
    for index, row in enumerate(rows):
        cells = () if isinstance(row, str | Mapping) or not np.iterable(row) else tuple(row)
        if len(cells) != 3:
            shown = reprlib.repr(row)
            raise InputError(f"row {index} of panel must be (person, winner, loser), not {shown}")
        triples.append(cells)
    who, winners, losers = zip(*triples) if triples else ((), (), ())
    people, person, _ = _numbered(who, "person")
    items, ends, in_order = _numbered([x for pair in zip(winners, losers) for x in pair], "item", 2)
    if len(same := np.flatnonzero(ends[::2] == ends[1::2])):
        name = items[ends[2 * same[0]]]
        raise InputError(f"in row {same[0]} of panel, {name!r} is both winner and loser")
    counts = np.ones(len(person)) if counts is None else counts
    pairs = Pairs((len(people), len(items)), person, ends[::2], ends[1::2], counts)
    return NamedResponses(people, items, pairs.only(counts > 0), in_order)


def _numbered(
    values: Iterable[Any], what: str, per_row: int = 1
) -> tuple[tuple[str, ...], Ints, bool]:
    """The names, the number of each value, and whether the names are in rising order.

    They are if all are whole numbers. Otherwise they stand as they first appear.
    """
    seen: dict[str, int] = {}
    codes = []
    for index, value in enumerate(values):
        name = value if type(value) is str else as_name(value)
        if not name or (not isinstance(value, str) and name in ("None", "nan", "<NA>", "NaT")):
            raise InputError(f"row {index // per_row} of panel has a missing {what}")
        if isinstance(value, float | np.floating) and what == "person" and value % 1:
            raise InputError(
                f"row {index} of panel has {name} for its person; if these are ratings, give a "
                "DataFrame with a named column for each item"
            )
        codes.append(seen.setdefault(name, len(seen)))
    names, numbers = tuple(seen), np.array(codes, dtype=np.int64)
    if not names or not all(name.isdecimal() for name in names):
        return names, numbers, False
    order = sorted(range(len(names)), key=lambda at: (len(names[at]), names[at]))
    return tuple(names[at] for at in order), np.argsort(order)[numbers], True


def _from_frame(frame: Any) -> NamedResponses:
    labels = {str(label).strip().casefold(): label for label in frame.columns}
    if len(set(frame.columns)) < len(frame.columns):
        raise InputError("two columns of panel have the same name")
    if list(frame.columns) == [0, 1, 2]:
        return _from_rows(frame.itertuples(index=False))
    titles = [key + end for key in _PERSON_LABELS for end in ("", "_id", " id", "id")]
    who = next((labels[key] for key in titles if key in labels), None)
    score = next((key for key in ("rating", "score", "rank") if key in labels), None)
    is_paired = "winner" in labels and "loser" in labels
    if not is_paired and not (score and "item" in labels):
        ids = [labels[key] for key in (*titles, *_ROW_LABELS) if key in labels]
        return _from_wide(frame.set_index(ids[0]).drop(columns=ids[1:]) if ids else frame)
    if who is None:
        raise InputError("panel needs a column called 'person', to tell the people apart")
    if is_paired:
        for label in (labels[key] for key in ("tie", "tied", "draw", "weight") if key in labels):
            _warn(
                f"the column {label!r} of panel is not used; drop the tied rows, and call a "
                "column of weights 'count'"
            )
        counts = _values(frame, labels["count"]) if "count" in labels else None
        if counts is not None and not np.all(counts >= 0):
            raise InputError("the column 'count' of panel must hold numbers, 0 or more")
        return _from_rows(zip(frame[who], frame[labels["winner"]], frame[labels["loser"]]), counts)
    people, person, _ = _numbered(frame[who], "person")
    items, item, in_order = _numbered(frame[labels["item"]], "item")
    values = _values(frame, labels[str(score)]) * (-1 if score == "rank" else 1)
    orders = Orders((len(people), len(items)), person, item, values).only(~np.isnan(values))
    keys, times = np.unique(orders.person * len(items) + orders.item, return_counts=True)
    if np.any(times > 1):
        twice = divmod(keys[times.argmax()], len(items))
        raise InputError(f"{people[twice[0]]!r} has more than one {score} of {items[twice[1]]!r}")
    return NamedResponses(people, items, orders, in_order)


def _from_wide(frame: Any) -> NamedResponses:
    """A row for each person, and a column for each item."""
    if not frame.size:
        raise InputError("panel is empty")
    table = np.column_stack([_values(frame, label) for label in frame.columns])
    person, item = np.nonzero(~np.isnan(table))
    values, count = table[person, item], table.shape[1]
    best = int(not (values == 0).any())  # argsort counts from 0
    if np.isin(values, best + np.arange(count)).all() and not (np.diff(np.sort(table)) == 0).any():
        _warn(f"took the table for ranks, where {best} is the best; if they are ratings, add 0.5")
        values = -values
    elif values.max(initial=0) <= count and (table == 1).any(axis=1).all():
        _warn("took the table for ratings, where more is better; if they are ranks, negate them")
    people, items = (tuple(map(as_name, labels)) for labels in (frame.index, frame.columns))
    return NamedResponses(people, items, Orders((len(people), count), person, item, values))


def _values(frame: Any, label: Any) -> Floats:
    try:
        values = frame[label].to_numpy(dtype=float, na_value=np.nan)
    except (TypeError, ValueError):
        raise InputError(
            f"the column {label!r} of panel does not hold numbers. A DataFrame needs the columns "
            "person, winner and loser; or person, item and rating or rank; or one for each item"
        ) from None
    if np.isinf(values).any():
        raise InputError(f"the column {label!r} of panel holds an infinity")
    return np.asarray(values)
