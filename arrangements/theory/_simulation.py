"""The random draws and the searches behind the experiments. Everything is in the unit ball."""

import math

import numpy as np

from arrangements._arrays import Floats, Signs, read_only
from arrangements._geometry.core.random_pairs import gaussian_pairs

Generator = np.random.Generator


def directions(count: int, dim: int, rng: Generator) -> Floats:
    """Unit vectors, uniform on the sphere."""
    vectors = rng.normal(size=(count, dim))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def points_apart(distance: float, count: int, dim: int, rng: Generator) -> tuple[Floats, Floats]:
    """Random pairs of points in the ball at one distance. Every such pair can come up."""
    half, outward = directions(count, dim, rng) * distance / 2, directions(count, dim, rng)
    lean = np.abs((half * outward).sum(axis=1, keepdims=True))
    room = np.sqrt(lean**2 + (1 - distance**2 / 4)) - lean  # until one end meets the sphere
    middle = outward * room * rng.random((count, 1)) ** (1 / dim)
    return middle + half, middle - half


def part(share: float, count: int) -> int:
    """⌊share·count⌋, for a share such as 0.29 whose float falls just short."""
    return math.floor(min(share, 1.0) * count + 1e-9)


def noisy_answers(
    kind: str, level: float, normals: Floats, margins: Floats, ray: Floats, rng: Generator
) -> Signs:
    """Answers about the point where the rows' values are `margins`.

    Flips and shifts both imitate a point along the ray: an adversary gains most by lies that agree.
    """
    if kind == "sigma":
        heard = rng.normal(margins, level)
    elif kind == "shift":
        heard = margins + level * (normals @ ray)
    else:
        times = crossing_times(normals, margins, ray)
        first = np.argsort(times)[: part(level, len(times))]
        heard = margins.copy()
        heard[first[np.isfinite(times[first])]] *= -1
    return read_only(np.where(heard > 0, 1, -1).astype(np.int8))


def farthest_allowed(
    normals: Floats, margins: Floats, answers: Signs, x: Floats, rays: Floats, allowed: int
) -> float:
    """How far from x, along the rays, a point of the ball contradicts at most `allowed` answers.

    `margins` are the rows' values at x. The result is NaN if no ray holds such a point.
    """
    wrong = np.sign(margins) != answers
    farthest = math.nan
    for ray in rays:
        times = crossing_times(normals, margins, ray)
        ahead = float(ray @ x)
        leaves = math.sqrt(max(0.0, ahead**2 + 1 - float(x @ x))) - ahead
        crossed = np.flatnonzero(times < leaves)
        crossed = crossed[np.argsort(times[crossed])]
        # Each crossing ends a stretch of the ray, and mends one answer or breaks one.
        contradicted = np.cumsum(np.append(wrong.sum(), np.where(wrong[crossed], -1, 1)))
        ends = np.append(times[crossed], leaves)[contradicted <= allowed]
        if len(ends):
            farthest = float(np.fmax(farthest, ends[-1]))
    return farthest


def crossing_times(normals: Floats, margins: Floats, ray: Floats) -> Floats:
    """How far along the ray each row is crossed, or infinity if it never is."""
    with np.errstate(divide="ignore", invalid="ignore"):
        times = -margins / (normals @ ray)
    return np.where(times > 0, times, np.inf)


def staged_errors(x: Floats, stages: int, per_stage: int, rng: Generator) -> Floats:
    """The error after each stage of the adaptive scheme, with all answers kept.

    After a stage the coordinates are centred on the new estimate and doubled, so each stage sees
    the unit ball, and no digits are lost as it shrinks.
    """
    dim = len(x)
    normals, offsets, errors = np.empty((0, dim)), np.empty(0), np.empty(stages)
    for stage in range(stages):
        p, q = gaussian_pairs(per_stage, dim, rng=rng)
        new = (p - q) / np.linalg.norm(p - q, axis=1, keepdims=True)
        levels = (new * (p + q)).sum(axis=1) / 2
        answers = np.sign(new @ x - levels)
        normals = np.vstack([normals, new * answers[:, None]])
        offsets = np.append(offsets, levels * answers)
        step = shortest_solution(normals, offsets)
        errors[stage] = np.linalg.norm(x - step) / 2**stage
        x, offsets = 2 * (x - step), 2 * (offsets - normals @ step)
    return errors


def shortest_solution(normals: Floats, offsets: Floats) -> Floats:
    """The shortest w with normals·w ≥ offsets, from the dual, a non-negative least squares."""
    from scipy.optimize import nnls

    system = np.vstack([normals.T, offsets])
    target = np.append(np.zeros(normals.shape[1]), 1.0)
    residual = system @ nnls(system, target, maxiter=100 * system.size)[0] - target
    return -residual[:-1] / residual[-1]
