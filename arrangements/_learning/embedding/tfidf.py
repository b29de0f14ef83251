"""From texts to their nearest neighbours. All use of scikit-learn is here."""

import importlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from arrangements._arrays import Floats
from arrangements._learning.embedding import tokens
from arrangements._learning.embedding.ordinal import Neighbors
from arrangements._progress import Report
from arrangements.errors import ArrangementError

_BLOCK_ENTRIES, _LEAST_BLOCK_ROWS = 2_000_000, 100  # of the distances that are held at once


class MissingExtraError(ArrangementError, ImportError):
    """An optional dependency is not installed."""


def require_scikit_learn() -> None:
    try:
        importlib.import_module("sklearn")
    except ImportError as error:
        raise MissingExtraError(
            "embedding texts needs scikit-learn, which is the extra `text`: run "
            '`pip install scikit-learn`, or `pip install ".[text]"` in this project\'s folder'
        ) from error


def weighted_words(texts: Sequence[str]) -> Any:
    """A sparse TF-IDF matrix with a row for each text, less the English stop words."""
    from scipy.sparse import csr_matrix
    from sklearn.feature_extraction.text import TfidfVectorizer

    words = TfidfVectorizer(
        stop_words="english", preprocessor=tokens.plain, tokenizer=tokens.split, token_pattern=None
    )
    if not any(map(words.build_analyzer(), texts)):
        return csr_matrix((len(texts), 1))
    return words.fit_transform(texts)


def nearest_by_cosine(vectors: Any, count: int, report: Report) -> Neighbors:
    from sklearn.neighbors import NearestNeighbors

    size = vectors.shape[0]
    finder = NearestNeighbors(n_neighbors=count + 1, metric="cosine").fit(vectors)
    indices, similarities = np.empty((size, count), dtype=np.int64), np.empty((size, count))
    block = max(_BLOCK_ENTRIES // size, _LEAST_BLOCK_ROWS)
    for start in range(0, size, block):
        rows = np.arange(start, min(start + block, size))
        distances, found = finder.kneighbors(vectors[rows])
        # Among equal texts, a text need not come first in its own list, nor be in it at all.
        others = np.argsort(found == rows[:, None], axis=1, kind="stable")[:, :count]
        indices[rows] = np.take_along_axis(found, others, axis=1)
        similarities[rows] = 1 - np.take_along_axis(distances, others, axis=1)
        report((rows[-1] + 1) / size)
    return Neighbors(indices, similarities.round(12))  # so that rounding breaks no tie


def main_topics(vectors: Any, dim: int, rng: np.random.Generator) -> Floats:
    """A first map, by truncated SVD. Its leading component is only the mean, and is left out."""
    from sklearn.utils.extmath import randomized_svd

    count = min(dim + 1, *vectors.shape)
    left, weights, _ = randomized_svd(vectors, count, random_state=int(rng.integers(2**32)))
    return np.pad((left * weights)[:, 1:], ((0, 0), (0, dim + 1 - count)))
