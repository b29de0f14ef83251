"""Line searches along random coordinates, after Jamieson, Nowak and Recht (2012)."""

from arrangements._learning.inference.sequential_tests import Asking, Verdict
from arrangements._learning.minimizing.incumbent import BestPoint


def descend_by_coordinates(descent: BestPoint) -> Asking[None]:
    """Ends once every coordinate has been searched since x last moved."""
    free = descent.problem.free
    resting: set[int] = set()
    while len(resting) < len(free):
        axis = int(descent.rng.choice([axis for axis in free if axis not in resting]))
        before = descent.x[axis]
        finished = yield from search_line(descent, axis, descent.problem.step[axis])
        if abs(descent.x[axis] - before) > descent.tolerance[axis]:
            resting.clear()
        if finished:
            resting.add(axis)


def search_line(descent: BestPoint, axis: int, reach: float) -> Asking[bool]:
    """Bring x within the tolerance of the line's minimum. False if noise hides it for now."""
    reach = max(reach, descent.tolerance[axis])
    forward = yield from _bracket(descent, axis, reach)
    backward = yield from _bracket(descent, axis, -reach)
    reach = max(forward, backward)
    # By convexity the minimum stays within `reach` of x.
    while reach > descent.tolerance[axis]:
        reach /= 2
        first = yield from descent.challenge(descent.moved(axis, reach))
        if first is not Verdict.BETTER:
            second = yield from descent.challenge(descent.moved(axis, -reach))
            if first is second is Verdict.UNSETTLED:
                return False
    return True


def _bracket(descent: BestPoint, axis: int, shift: float) -> Asking[float]:
    """Go one way in doubling strides, and give the length of the first that does not help."""
    while True:
        point = descent.moved(axis, shift)
        verdict = yield from descent.challenge(point)
        at_a_bound = point[axis] in (descent.problem.lower[axis], descent.problem.upper[axis])
        if at_a_bound or verdict in (Verdict.WORSE, Verdict.TIED):
            return abs(shift)
        shift *= 2
