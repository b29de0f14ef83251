"""How a `Search` chooses its next question.

>>> search = ar.Search(dim=3, policy=ar.policies.Staged(stages=4, budget=100), rng=0)
>>> search.ask().p.shape
(3,)
"""

from arrangements._learning.search.policies import Bisect, Policy, Random, Staged

__all__ = ["Bisect", "Policy", "Random", "Staged"]
