"""Line searches along random coordinates, after Jamieson, Nowak and Recht (2012)."""

from arrangements._learning.inference.sequential_tests import Asking, Verdict
from arrangements._learning.minimizing.incumbent import Incumbent


def descend_by_coordinates(incumbent: Incumbent) -> Asking[None]:
    """Ends once every coordinate has been searched since x last moved."""
    free = incumbent.problem.free
    resting: set[int] = set()
    while len(resting) < len(free):
        axis = int(incumbent.rng.choice([axis for axis in free if axis not in resting]))
        before = incumbent.x[axis]
        finished = yield from search_line(incumbent, axis, incumbent.problem.step[axis])
        if abs(incumbent.x[axis] - before) > incumbent.tolerance[axis]:
            resting.clear()
        if finished:
            resting.add(axis)


def search_line(incumbent: Incumbent, axis: int, reach: float) -> Asking[bool]:
    """Bring x within the tolerance of the line's minimum. False if noise hides it for now."""
    reach = max(reach, incumbent.tolerance[axis])
    forward = yield from _bracket(incumbent, axis, reach)
    backward = yield from _bracket(incumbent, axis, -reach)
    reach = max(forward, backward)
    # By convexity the minimum stays within `reach` of x.
    while reach > incumbent.tolerance[axis]:
        reach /= 2
        first = yield from incumbent.challenge(incumbent.moved(axis, reach))
        if first is not Verdict.BETTER:
            second = yield from incumbent.challenge(incumbent.moved(axis, -reach))
            if first is second is Verdict.UNSETTLED:
                return False
    return True


def _bracket(incumbent: Incumbent, axis: int, shift: float) -> Asking[float]:
    """Go one way in doubling strides, and give the length of the first that does not help."""
    while True:
        point = incumbent.moved(axis, shift)
        verdict = yield from incumbent.challenge(point)
        at_a_bound = point[axis] in (incumbent.problem.lower[axis], incumbent.problem.upper[axis])
        if at_a_bound or verdict in (Verdict.WORSE, Verdict.TIED):
            return abs(shift)
        shift *= 2
