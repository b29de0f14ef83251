"""Statements of the form "the anchor is nearer to this item than to that one"."""

from arrangements._arrays import Bools, Floats, Ints
from arrangements._kernels.arithmetic.linalg import square_of
from arrangements._kernels.compiler import inline, kernel


@kernel
def mark_implied(
    neighbors: Ints, similarities: Floats, anchors: Ints, ranks: Ints, fars: Ints, implied: Bools
) -> None:
    """Mark where `far` is strictly less like the anchor than its neighbour of that rank is."""
    for triplet in range(len(anchors)):
        anchor, far = anchors[triplet], fars[triplet]
        level = similarities[anchor, ranks[triplet]]
        holds, rank = far != anchor and level > 0, 0
        while holds and rank < neighbors.shape[1] and similarities[anchor, rank] >= level:
            holds = neighbors[anchor, rank] != far
            rank += 1
        implied[triplet] = holds


@inline
def _remoteness(points: Floats, first: int, second: int) -> float:
    total = 1.0
    for axis in range(points.shape[1]):
        total += square_of(points[first, axis] - points[second, axis])
    return total


@kernel
def descend(points: Floats, anchors: Ints, nears: Ints, fars: Ints, rate: float) -> None:
    """One gradient step for each triplet, on the loss log(1 + r(anchor, near) / r(anchor, far)).

    Here r is 1 plus the squared distance. No point moves by more than twice the rate in a step.
    """
    for triplet in range(len(anchors)):
        anchor, near, far = anchors[triplet], nears[triplet], fars[triplet]
        to_near, to_far = _remoteness(points, anchor, near), _remoteness(points, anchor, far)
        force = 2 * rate * to_near / (to_near + to_far)
        attraction, repulsion = force / to_near, force / to_far
        for axis in range(points.shape[1]):
            pull = attraction * (points[near, axis] - points[anchor, axis])
            push = repulsion * (points[far, axis] - points[anchor, axis])
            points[anchor, axis] += pull - push
            points[near, axis] -= pull
            points[far, axis] += push
