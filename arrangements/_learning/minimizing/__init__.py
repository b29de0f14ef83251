"""Minimising a function from comparisons alone.

Each layer is a generator that yields a pair of points and is sent the answer, so that one text
serves both `minimize` and ask-and-tell:

    votes                    answers -> a verdict on one pair
    descent                  the best point so far, which a challenger may replace
    coordinates, evolution   the two methods: which challenger comes next
    endings                  whether the point at which a method stopped is a minimum
    arguments, front         `minimize` and `Minimizer`
"""
