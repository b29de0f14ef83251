"""Simulated people, who work in Fractions and share no code with the search."""

import itertools
from fractions import Fraction

import numpy as np


def squared(point, x):
    pairs = zip(np.asarray(point).tolist(), np.asarray(x).tolist())
    return sum((Fraction(a) - Fraction(b)) ** 2 for a, b in pairs)


def preference(p, q, x):
    gap = squared(q, x) - squared(p, x)
    return None if gap == 0 else gap > 0


def interview(search, x, count=10_000, wrong=()):
    """Answer up to `count` more questions, reversing those whose places are in `wrong`."""
    for _ in range(count):
        if (query := search.ask()) is None:
            break
        answer = preference(query.p, query.q, x)
        search.tell(query, not answer if len(search.history) in wrong else answer)
    return search


def error(search, x):
    return np.linalg.norm(search.estimate().point - x)


def lattice(side, dim):
    return np.array(list(itertools.product(range(side), repeat=dim)))
