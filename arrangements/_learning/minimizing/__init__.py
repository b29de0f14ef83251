"""Minimising a function from comparisons alone.

Each layer is a generator that yields a pair of points and is sent the answer, so that one text
serves both `minimize` and ask-and-tell:

    inference.sequential_tests   answers -> a verdict on one pair
    incumbent                    the best point so far, which a challenger may replace
    coordinate_descent, cma_es   the two methods: which challenger comes next
    termination                  whether the point at which a method stopped is a minimum
    arguments, minimize          `minimize` and `Minimizer`
"""
