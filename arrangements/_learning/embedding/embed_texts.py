"""`embed_texts`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from arrangements._arrays import Floats, read_only
from arrangements._exact import numbers
from arrangements._geometry.core.answers import is_missing
from arrangements._learning.embedding import ordinal, tfidf
from arrangements._progress import Progress, reporting
from arrangements._random import generator
from arrangements.errors import InputError, LimitError, _warn

MAX_TEXTS = 100_000  # finding the neighbours takes time in the square of this
MAX_DIM, MAX_LISTED = 100, 50_000_000
_MOST_NAMED = 5


def embed_texts(
    texts: Iterable[str | None],
    dim: int = 2,
    *,
    neighbors: int = 100,
    rng: Any = None,
    progress: Progress = None,
) -> Floats:
    """A point for each text, (k, dim), in the unit ball, with like texts near each other.

    Words are weighted by TF-IDF, each text's `neighbors` nearest are found by cosine distance, and
    the points are fitted to the order of these lists, as in Nowak's (2013) BeerMapper. Memory grows
    with k·neighbors. An empty or missing text is skipped with a warning, and its row is NaN. This
    needs scikit-learn, the extra `text`.

    >>> texts = ["dark roasted stout", "roasted coffee stout", "pale hoppy ale", "hoppy citrus ale"]
    >>> points = ar.embed_texts(texts, rng=0)
    >>> int(np.linalg.norm(points - points[0], axis=1).argsort()[1])
    1
    """
    given = _read_texts(texts)
    used = [row for row, text in enumerate(given) if not is_empty(text)]
    if skipped := sorted(set(range(len(given))) - set(used)):
        _warn(f"skipped the empty texts, whose rows are NaN: {_some(map(str, skipped))}")
    labels = [f"texts[{row}]" for row in used]
    found, _ = map_texts([given[row] for row in used], labels, dim, neighbors, rng, progress)
    points = np.full((len(given), found.shape[1]), np.nan)
    points[used] = found
    return read_only(points)


def is_empty(text: str) -> bool:
    return not any(map(str.isalnum, text))


def map_texts(
    texts: Sequence[str], labels: Sequence[str], dim: int, count: int, rng: Any, progress: Progress
) -> tuple[Floats, ordinal.Neighbors]:
    """The points, and the lists that they were fitted to. `labels` name the texts in warnings."""
    dim, random = numbers.whole(dim, "dim", 1), generator(rng)
    count = min(numbers.whole(count, "neighbors", 1), len(texts) - 1)
    if len(texts) < 2:
        raise InputError(f"a map needs at least 2 texts that are not empty, not {len(texts)}")
    if len(texts) > MAX_TEXTS or dim > MAX_DIM or len(texts) * count > MAX_LISTED:
        raise LimitError(
            f"a map is limited to {MAX_TEXTS:,} texts, {MAX_DIM} dimensions and {MAX_LISTED:,} "
            f"neighbours in all, but these are {len(texts):,}, {dim:,} and {len(texts) * count:,}"
        )
    tfidf.require_scikit_learn()
    with reporting(progress, "Mapping") as report:
        vectors = tfidf.weighted_words(texts)
        lists = tfidf.nearest_by_cosine(vectors, count, lambda share: report(share / 2))
        start = tfidf.main_topics(vectors, dim, random)
        points = ordinal.arrange(lists, start, random, lambda share: report((1 + share) / 2))
    if alone := [label for label, listed in zip(labels, lists.counts) if not listed]:
        _warn(
            f"these share no word with any other text, so their places mean little: {_some(alone)}"
        )
    return points, lists


def _read_texts(texts: Any) -> list[str]:
    is_table = isinstance(texts, Mapping) or getattr(texts, "ndim", 1) != 1
    if isinstance(texts, str | bytes) or is_table or not isinstance(texts, Iterable):
        raise InputError(f"texts must be a list of strings, not a {type(texts).__name__}")
    return [_read_text(text, row) for row, text in enumerate(texts)]


def _read_text(text: Any, row: int) -> str:
    if isinstance(text, str):
        return text
    if not isinstance(text, Iterable) and is_missing(text):
        return ""
    raise InputError(f"texts[{row}] is {text!r:.40}, but must be a string")


def _some(labels: Iterable[str]) -> str:
    every = list(labels)
    more = len(every) - _MOST_NAMED
    return ", ".join(every[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
