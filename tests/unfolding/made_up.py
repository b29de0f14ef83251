"""Panels whose true map is known."""

import contextlib
import functools
import warnings
from typing import NamedTuple
from unittest import mock

import numpy as np

import arrangements as ar
from arrangements._learning.unfolding import fitting, validation


class Truth(NamedTuple):
    items: np.ndarray
    people: np.ndarray
    utility: np.ndarray

    def rows(self, each, seed=0):
        """Logistic answers to random pairs, as (person, winner, loser)."""
        rng, (people, items) = np.random.default_rng([seed, 1]), self.utility.shape
        who, one = np.repeat(np.arange(people), each), rng.integers(items, size=people * each)
        other = (one + rng.integers(1, items, len(one))) % items
        wins = self.utility[who, one] - self.utility[who, other] > rng.logistic(size=len(one))
        return np.column_stack([who, *np.where(wins, [one, other], [other, one])])

    def ratings(self):
        return self.utility + np.random.default_rng(2).gumbel(size=self.utility.shape)


def truth(people, items, dim, own=0.0, common=0.0):
    """`own` is the size of each person's liking of single items, and `common` of everyone's."""
    rng = np.random.default_rng([people, items, dim])
    y, x = rng.normal(size=(items, dim)), rng.normal(size=(people, dim))
    utility = -np.sum((x[:, None] - y) ** 2, axis=2) + common * rng.normal(size=items)
    return Truth(y, x, utility + own * rng.normal(size=utility.shape))


PLANE = truth(80, 10, 2)


@contextlib.contextmanager
def few_splits(splits=1, rounds=12):
    """Less is hidden than by default, and the fits stop sooner."""
    efforts = {
        "TRIAL": fitting.Effort(rounds, 6e-3),
        "FINAL": fitting.Effort(8 * rounds // 5, 2e-3),
    }
    with (
        mock.patch.multiple(validation, _MOST_SPLITS=splits, _MOST_RANKED_SPLITS=splits),
        mock.patch.multiple(fitting, **efforts),
    ):
        yield


@functools.cache
def plane():
    with few_splits(3, 50):
        return ar.unfold(PLANE.rows(30))


def quietly(*arguments, **keywords):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "the map predicts")
        return ar.unfold(*arguments, **keywords)
