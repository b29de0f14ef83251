"""hopsy's quickest walk on these cells: coordinate hit-and-run in the rounded polytope."""

import time

import hopsy


def prepare(a, b):
    """Drop the redundant rows of a x <= b, round it, and find a start. Also the CPU seconds."""
    began = time.process_time()
    problem = hopsy.round(hopsy.Problem(a, b))
    start = hopsy.compute_chebyshev_center(problem)
    return (problem, start), time.process_time() - began


def sample(prepared, size, sweeps, seed):
    """Points that are `sweeps` times the dimension steps apart, and the CPU seconds."""
    problem, start = prepared
    began = time.process_time()
    chain = hopsy.MarkovChain(
        problem, hopsy.UniformCoordinateHitAndRunProposal, starting_point=start
    )
    random = hopsy.RandomNumberGenerator(seed)
    _, (points,) = hopsy.sample(chain, random, size, thinning=sweeps * len(start))
    return points, time.process_time() - began
