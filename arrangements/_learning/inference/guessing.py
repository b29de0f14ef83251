"""The other account of a person's answers: that they have nothing to do with the ideal point."""

import math

# Close calls are coin tosses under either account, so their Bayes factor is near 1 whoever answers.
# A point that contradicts no more than this share of the answers explains them all the same.
FEW_WRONG = 0.2


def chance_of_signal(log_bayes_factor: float) -> float:
    """The posterior chance that a person was not guessing, from even odds beforehand."""
    return 1 / (1 + math.exp(-max(log_bayes_factor, -500)))
