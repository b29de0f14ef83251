"""How far answers about items fall short of being independent.

Someone who likes an item more than its position explains is wrong in the same way in every pair
that has it, and the pairs of one ranking are all like that. As in quasi-likelihood (Wedderburn,
1974), the log-likelihood is then divided by the dispersion.
"""

import math

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._learning.inference.posterior import Draws


def dispersion(draws: Draws, rows: Floats, winners: Ints, losers: Ints) -> float:
    """The variance of the items' summed residuals, over that of independent answers.

    It is 1 unless it passes 1 by a standard error. For a ranking of k items in which position
    plays no part, it is (k + 1) / 3.
    """
    count = len(np.union1d(winners, losers))
    freedom = count - 1 - draws.window.dim
    if freedom < 1 or len(rows) < count:
        return 1.0
    blocks = np.array_split(rows, 1 + len(rows) // 1000)  # each row is positive where it is right
    residuals = 1 - np.concatenate([draws.chances(block, most=64) for block in blocks])
    sums = np.bincount(np.append(winners, losers), np.append(residuals, -residuals))
    # Where nearly every answer is right, the residuals alone understate what chance allows.
    variance = max(residuals @ residuals, residuals @ (1 - residuals), 1e-9)
    ratio = float(sums @ sums / (2 * variance) * (count - 1) / freedom)
    return ratio if ratio > 1 + math.sqrt(2 / freedom) else 1.0
