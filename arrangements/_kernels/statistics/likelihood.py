"""The likelihood of many answers at many particles."""

import math

from arrangements._arrays import Floats
from arrangements._kernels.compiler import inline, kernel

_ROOT_HALF = math.sqrt(0.5)
_SURE = 8.3  # past this margin Φ rounds to 1
_TAIL = -20.0  # below this margin a chance is kept as its logarithm, so that no product underflows


@inline
def _log_tail(margin: float, logistic: bool) -> float:
    if logistic:
        return margin - math.log1p(math.exp(margin))
    inverse = 1 / (margin * margin)  # Mills's ratio, to 4e-9
    series = 1 - inverse * (1 - inverse * (3 - 15 * inverse))
    return math.log(series / (-margin * math.sqrt(2 * math.pi))) - margin * margin / 2


@inline
def _chance(margin: float, logistic: bool) -> float:
    if logistic:
        return 1 / (1 + math.exp(-margin))
    return 1.0 if margin > _SURE else math.erfc(-margin * _ROOT_HALF) / 2


@kernel
def log_likelihoods(
    distances: Floats, scales: Floats, lapses: Floats, logistic: bool, totals: Floats
) -> None:
    """Set each particle's sum of log(λ + (1 - 2λ)·F(d / scale)), for F normal or logistic.

    `distances` is (particles, answers), positive where the two agree. Scales are positive.
    """
    for particle in range(len(totals)):
        sharpness, lapse = 1 / scales[particle], lapses[particle]
        total, product = 0.0, 1.0  # a logarithm costs as much as all the rest, so few are taken
        for distance in distances[particle]:
            margin = distance * sharpness
            if margin > _TAIL:
                product *= lapse + (1 - 2 * lapse) * _chance(margin, logistic)
            elif lapse > 0:
                product *= lapse
            else:
                total += _log_tail(margin, logistic)
            if product < 1e-150:
                total, product = total + math.log(product), 1.0
        totals[particle] = total + math.log(product)
