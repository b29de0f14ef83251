"""How much a question is expected to tell."""

from typing import NamedTuple

import numpy as np

from arrangements._arrays import Floats
from arrangements.noise import _Link

_MOST = 1000  # draws over which an expectation is taken
_LEAST_SHARE = 0.004  # of a posterior, on one side of a question that is still open


class Noise(NamedTuple):
    """That of each draw."""

    scales: Floats
    lapses: Floats
    logistic: bool


def entropy(chances: Floats) -> Floats:
    """In bits."""
    chances = np.clip(chances, 1e-15, 1 - 1e-15)
    return -(chances * np.log2(chances) + (1 - chances) * np.log2(1 - chances))


def information(rows: Floats, lifted: Floats, noise: Noise | None) -> Floats:
    """The mutual information of each row's answer and the draws, in bits.

    Rows have unit normals. It is 0 for a row that has the draws to one side: all of them without
    noise, and with noise nearly all, for its answer would then tell only of the noise.
    """
    some = slice(None, None, 1 if noise is None else -(-len(lifted) // _MOST))
    distances = rows @ lifted[some].T
    shares = np.mean(distances > 0, axis=1)
    minority = np.minimum(shares, 1 - shares)
    if noise is None:
        return np.where(minority > 0, entropy(shares), 0.0)
    bits = mutual_information(rows, lifted, noise)
    return np.where(minority >= _LEAST_SHARE, np.maximum(bits, 1e-15), 0.0)


def mutual_information(rows: Floats, lifted: Floats, noise: Noise) -> Floats:
    """The bits that each row's answer tells of the point and the noise together."""
    some = slice(None, None, -(-len(lifted) // _MOST))
    margins = np.clip(rows @ lifted[some].T / noise.scales[some], -40, 40)
    chances = _Link(noise.logistic).chances(margins, noise.lapses[some])
    return entropy(chances.mean(axis=1)) - entropy(chances).mean(axis=1)


def core(points: Floats, noisy: bool) -> tuple[Floats, Floats]:
    """The middle of some draws, and their covariance.

    A posterior keeps a few draws far from the rest, in case of wrong answers. They are left out,
    or they alone would say which direction is the widest.
    """
    if noisy:
        squares = np.sum((points - np.median(points, axis=0)) ** 2, axis=1)
        points = points[squares <= np.quantile(squares, 0.8)]
    middle = points.mean(axis=0)
    return middle, (points - middle).T @ (points - middle) / len(points)
