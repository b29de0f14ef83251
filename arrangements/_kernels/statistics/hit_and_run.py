"""Hit-and-run: move to a uniform point of a chord through the current one.

The region is where 1 + slopes·y > 0 and, unless `tilt` is empty, 1 - tilt·y - y·curvature·y > 0.
The second is a ball, seen in skew coordinates. The value of a constraint is its slack.
"""

import math

import numpy as np

from arrangements._arrays import Floats
from arrangements._kernels.arithmetic.linalg import inner
from arrangements._kernels.compiler import inline, kernel

BACK, FORTH = 0, 1


@inline
def _lesser(known: float, candidate: float) -> float:
    """A candidate of nan, from a constraint that the line runs along, changes nothing."""
    # Without the zero, LLVM stores the result under a mask, which is three times as slow.
    return (candidate if candidate < known else known) + 0.0


@inline
def _to_sphere(room: float, fall: float, curve: float) -> tuple[float, float]:
    """How far back and forth room - fall·t - curve·t² stays positive, without cancellation."""
    room = max(room, 0.0)
    mean = abs(fall) / 2 + math.sqrt(fall * fall / 4 + curve * room)
    near, far = room / mean, mean / curve
    return (far if fall > 0 else near), (near if fall > 0 else far)


@inline
def _meet_walls(
    slacks: Floats, last_rates: Floats, moves: Floats, rates: Floats, reach: Floats
) -> None:
    """Bring the slacks up to date with the last moves, and end each chord at its nearest walls."""
    reach[:] = np.inf
    for row in range(len(slacks)):
        last_rate, per_slack = last_rates[row], 1 / abs(rates[row])
        way = FORTH if rates[row] < 0 else BACK
        for chain in range(len(moves)):
            slack = slacks[row, chain] + last_rate * moves[chain]
            slacks[row, chain] = slack
            reach[way, chain] = _lesser(reach[way, chain], slack * per_slack)


@inline
def _meet_sphere(rooms: Floats, falls: Floats, curve: float, reach: Floats) -> None:
    for chain in range(len(rooms)):
        back, forth = _to_sphere(rooms[chain], falls[chain], curve)
        reach[BACK, chain] = _lesser(reach[BACK, chain], back)
        reach[FORTH, chain] = _lesser(reach[FORTH, chain], forth)


@inline
def _follow_sphere(rooms: Floats, falls: Floats, curves: Floats, axis: int, moves: Floats) -> None:
    """Keep the ball's slack, and the rate at which it falls along each axis, true after a move."""
    for chain in range(len(moves)):
        rooms[chain] -= moves[chain] * (falls[axis, chain] + curves[axis] * moves[chain])
    for other in range(len(curves)):
        change = 2 * curves[other]
        for chain in range(len(moves)):
            falls[other, chain] += change * moves[chain]


@kernel
def sweep_axes(
    rates: Floats,
    curvature: Floats,
    slacks: Floats,
    rooms: Floats,
    falls: Floats,
    coordinates: Floats,
    draws: Floats,
) -> None:
    """Move many chains along each axis in turn, replacing each draw by the coordinate it led to.

    `rates` is the slopes transposed, and `draws` is uniform on [0, 1), (sweeps, n, chains). Chains
    lie along the last axis of everything, so that each inner loop runs in vector registers.
    """
    sweeps, dim, chains = draws.shape
    moves, reach, last = np.zeros(chains), np.empty((2, chains)), 0
    for sweep in range(sweeps):
        for axis in range(dim):
            _meet_walls(slacks, rates[last], moves, rates[axis], reach)
            if len(curvature):
                _meet_sphere(rooms, falls[axis], curvature[axis, axis], reach)
            for chain in range(chains):
                back, forth = reach[BACK, chain], reach[FORTH, chain]
                moves[chain] = draws[sweep, axis, chain] * (back + forth) - back
            for chain in range(chains):
                coordinates[axis, chain] += moves[chain]
                draws[sweep, axis, chain] = coordinates[axis, chain]
            if len(curvature):
                _follow_sphere(rooms, falls, curvature[axis], axis, moves)
            last = axis


@inline
def _chord(
    slopes: Floats, tilt: Floats, curvature: Floats, place: Floats, way: Floats
) -> tuple[float, float]:
    """How far back and forth a line stays in the region."""
    back = forth = np.inf
    if len(tilt):
        room, fall, curve = 1 - inner(tilt, place), inner(tilt, way), 0.0
        for axis in range(len(tilt)):
            pull = inner(curvature[axis], place)
            room -= pull * place[axis]
            fall += 2 * pull * way[axis]
            curve += inner(curvature[axis], way) * way[axis]
        to_back, to_forth = _to_sphere(room, fall, curve)
        back, forth = _lesser(back, to_back), _lesser(forth, to_forth)
    for row in range(len(slopes)):
        slack, rate = max(1 + inner(slopes[row], place), 0.0), inner(slopes[row], way)
        if rate < 0:
            forth = _lesser(forth, slack / -rate)
        elif rate > 0:
            back = _lesser(back, slack / rate)
    return back, forth


@kernel
def follow_lines(
    slopes: Floats,
    tilt: Floats,
    curvature: Floats,
    ways: Floats,
    draws: Floats,
    coordinates: Floats,
    chords: Floats,
) -> None:
    """Move one chain from coordinates[0] along each of `ways`, filling in points and chords."""
    for move in range(len(ways)):
        place, way = coordinates[move], ways[move]
        back, forth = _chord(slopes, tilt, curvature, place, way)
        length = draws[move] * (back + forth) - back
        for axis in range(len(way)):
            chords[move, BACK, axis] = place[axis] - back * way[axis]
            chords[move, FORTH, axis] = place[axis] + forth * way[axis]
            coordinates[move + 1, axis] = place[axis] + length * way[axis]
