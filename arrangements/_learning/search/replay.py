"""What is known after each answer, as a function of the seed and the answers alone.

Each step draws from a random stream of its own and changes nothing in place. So undoing, resuming
and an interrupt at any moment all lead to the very state that a straight run has.
"""

from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np

State = TypeVar("State")

LEARNING, CHOOSING = range(2)
_REMEMBERED = 16  # states; going back further starts again from the first answer


def stream(seed: int, *key: int) -> np.random.Generator:
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=key))


class Replay(Generic[State]):
    """`step(state, count, rng)` takes in the last of `count` rows; the first state is None."""

    def __init__(
        self, step: Callable[[State | None, int, np.random.Generator], State], seed: int
    ) -> None:
        self._step, self._seed = step, seed
        self.states: dict[int, State] = {}

    def after(self, count: int) -> State:
        latest = max((known for known in self.states if known <= count), default=-1)
        for done in range(latest + 1, count + 1):
            rng = stream(self._seed, LEARNING, done)
            self.states[done] = self._step(self.states.get(done - 1), done, rng)
            self.states.pop(done - _REMEMBERED, None)
        return self.states[count]

    def forget_after(self, count: int) -> None:
        self.states = {known: state for known, state in self.states.items() if known <= count}
