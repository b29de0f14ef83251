"""Putting one question until its answer is settled."""

import enum
import math
from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from arrangements import noise as models
from arrangements._arrays import Floats
from arrangements.errors import InputError

Result = TypeVar("Result")
Asking = Generator[tuple[Floats, Floats], int, Result]  # is sent +1, -1, or 0 for no preference

_ODDS = 999  # against a wrong verdict, when the rate of errors is known
_ANYTIME_ODDS = 20  # when it is not; a wrong verdict costs only a detour
_LEANING = 1.0  # standard deviations of lead that let a challenger in at the cap
_TIES = 3  # "no preference" this often, and more often than not, is a tie
_SPOT_CHECK = 5  # without noise, one win in so many is asked again in the other order
# A judge is no coin once repeats agree by so many standard deviations, or so often in a row.
_PROOF, _STREAK = 5.0, 24


class Verdict(enum.Enum):
    BETTER = enum.auto()
    WORSE = enum.auto()
    TIED = enum.auto()
    UNSETTLED = enum.auto()  # too close for the votes allowed so far, though more might tell


@dataclass
class SequentialTest:
    """The votes on one pair, taken until they are decisive, are mostly ties, or reach a cap."""

    cap: int
    is_decisive: Callable[[int, int], bool]  # given the wins and the losses
    enough_ties: Callable[[int], int]  # given the other votes
    wins: int = 0
    losses: int = 0
    ties: int = 0

    @property
    def lead(self) -> int:
        return self.wins - self.losses

    @property
    def turns(self) -> int:
        return self.wins + self.losses + self.ties

    @property
    def verdict(self) -> Verdict:
        if self.is_decisive(self.wins, self.losses):
            return _by_sign(self.lead)
        is_tied = self.ties >= self.enough_ties(self.wins + self.losses)
        return Verdict.TIED if is_tied else Verdict.UNSETTLED

    @property
    def is_open(self) -> bool:
        return self.turns < self.cap and self.verdict is Verdict.UNSETTLED

    def add(self, vote: int) -> None:
        self.wins += vote > 0
        self.losses += vote < 0
        self.ties += vote == 0


def log_likelihood_ratio(wins: int, losses: int, rate: float | None) -> float:
    """For the leader. By Ville's inequality it may be watched after every vote.

    With a known rate of errors it is Wald's. Without, it sets any win rate against a fair coin.
    """
    if rate is not None:
        return abs(wins - losses) * math.log((1 - rate) / rate)
    beta = math.lgamma(wins + 1) + math.lgamma(losses + 1) - math.lgamma(wins + losses + 2)
    return beta + (wins + losses) * math.log(2)


class Votes:
    """The judge's record: how often an answer agreed with the earlier ones on its pair."""

    can_err = True
    patience: float  # repeats, after which a judge who still looks like a coin is given up

    def __init__(self) -> None:
        self.asked = self.repeats = self.contradictions = 0
        self._proven, self._streak = False, 0

    def settle(self, challenger: Floats, incumbent: Floats) -> Asking[Verdict]:
        raise NotImplementedError

    def settle_firmly(self, challenger: Floats, incumbent: Floats) -> Asking[Verdict]:
        """The same with more care, for the checks that end a search."""
        raise NotImplementedError

    @property
    def checks(self) -> int:
        """How many firm verdicts such a check needs."""
        return 8

    @property
    def look_random(self) -> bool:
        return not self._proven and self.contradictions >= max(4, 0.3 * self.repeats)

    def _vote(self, challenger: Floats, incumbent: Floats, swapped: bool, lead: int) -> Asking[int]:
        """One answer, +1 for the challenger, who is ahead by `lead` so far."""
        vote = -(yield incumbent, challenger) if swapped else (yield challenger, incumbent)
        self.asked += 1
        if vote and lead:
            self.repeats += 1
            self.contradictions += vote * lead < 0
            surplus = self.repeats - 2 * self.contradictions
            self._streak = self._streak + 1 if vote * lead > 0 else 0
            self._proven |= surplus >= _PROOF * math.sqrt(self.repeats) or self._streak >= _STREAK
        return vote


class Trusting(Votes):
    """Takes an answer as right, but knows that True or False may hide a tie.

    With the challenger first, `f(x) < f(y)` makes a tie a loss, which is harmless. `<=` makes it a
    win, and the steps would never shrink; so some wins are asked again, and all if one fails.
    """

    can_err = False
    patience = 60

    def __init__(self) -> None:
        super().__init__()
        self._wins = 0

    @property
    def checks(self) -> int:
        return _STREAK if self.contradictions else super().checks

    def settle(self, challenger: Floats, incumbent: Floats) -> Asking[Verdict]:
        vote = yield from self._vote(challenger, incumbent, False, 0)
        self._wins += vote > 0
        if vote > 0 and (self.contradictions or self._wins % _SPOT_CHECK == 0):
            return (yield from self._confirm(challenger, incumbent, vote))
        return _by_sign(vote)

    def settle_firmly(self, challenger: Floats, incumbent: Floats) -> Asking[Verdict]:
        vote = yield from self._vote(challenger, incumbent, False, 0)
        return (yield from self._confirm(challenger, incumbent, vote))

    def _confirm(self, challenger: Floats, incumbent: Floats, vote: int) -> Asking[Verdict]:
        return _by_sign(vote + (yield from self._vote(challenger, incumbent, True, vote)))


class _Repeating(Votes):
    """Repeats a pair, in alternating order so that a liking for the first one shown cancels."""

    def __init__(self, rng: np.random.Generator) -> None:
        super().__init__()
        self._rng = rng

    def _cap(self) -> int:
        raise NotImplementedError

    def _decisive_lead(self, votes: int) -> float:
        raise NotImplementedError

    def _at_the_cap(self, lead: int, votes: int) -> Verdict:
        return Verdict.TIED

    def settle(self, challenger: Floats, incumbent: Floats) -> Asking[Verdict]:
        test = SequentialTest(
            self._cap(),
            is_decisive=lambda wins, losses: (
                abs(wins - losses) >= self._decisive_lead(wins + losses)
            ),
            enough_ties=lambda votes: _TIES + votes,
        )
        start = int(self._rng.integers(2))
        while test.is_open:
            swapped = (start + test.turns) % 2 == 1
            test.add((yield from self._vote(challenger, incumbent, swapped, test.lead)))
        if test.verdict is Verdict.UNSETTLED:
            return self._at_the_cap(test.lead, test.wins + test.losses)
        return test.verdict

    def settle_firmly(self, challenger: Floats, incumbent: Floats) -> Asking[Verdict]:
        """The best of three."""
        first = yield from self.settle(challenger, incumbent)
        if first is (yield from self.settle(challenger, incumbent)):
            return first
        return (yield from self.settle(challenger, incumbent))


class KnownRate(_Repeating):
    """Wald's sequential test: each vote of lead multiplies the odds by (1 - rate) / rate."""

    def __init__(self, rate: float, rng: np.random.Generator) -> None:
        super().__init__(rng)
        self._lead = max(2, math.ceil(math.log(_ODDS) / log_likelihood_ratio(1, 0, rate)))
        self._usual_votes = self._lead / (1 - 2 * rate)
        self.patience = 60 * self._usual_votes

    def _cap(self) -> int:
        return math.ceil(5 * self._usual_votes)

    def _decisive_lead(self, votes: int) -> float:
        return self._lead


class UnknownRate(_Repeating):
    """Stops when a confidence radius, valid at all times at once, parts the win rate from ½.

    The radius comes from a normal mixture of likelihood ratios. The cap grows with the comparisons
    made, so that ever closer values are told apart, but no one pair can use up the budget.
    """

    patience = 3000
    _TUNED_FOR = 4  # votes; the radius is tightest at some ten times as many

    def __init__(self, dim: int, rng: np.random.Generator) -> None:
        super().__init__(rng)
        self._dim = dim

    def _cap(self) -> int:
        return 50 + self.asked // (20 * self._dim)

    def _decisive_lead(self, votes: int) -> float:
        spread = votes + self._TUNED_FOR
        return math.sqrt(spread * math.log(_ANYTIME_ODDS**2 * spread / self._TUNED_FOR))

    def _at_the_cap(self, lead: int, votes: int) -> Verdict:
        return Verdict.BETTER if lead > _LEANING * math.sqrt(votes) else Verdict.UNSETTLED


def votes_for(noise: Any, dim: int, rng: np.random.Generator) -> Votes:
    """The way of voting that a `noise=` argument stands for."""
    if noise is None:
        return Trusting()
    if isinstance(noise, models.RandomFlips | models.FarthestFlips):
        if noise.rate >= 0.5:
            raise InputError(f"noise is {noise!r}, but no vote can help unless its rate is below ½")
        return KnownRate(noise.rate, rng) if noise.rate > 1e-300 else Trusting()
    if isinstance(noise, models.Gaussian | models.Logistic) or (
        isinstance(noise, str) and noise == "unknown"
    ):
        return UnknownRate(dim, rng)
    raise InputError(
        f'noise is {noise!r}, but must be None, "unknown" or a model of wrong answers such as '
        "ar.noise.RandomFlips(0.1)"
    )


def _by_sign(lead: int) -> Verdict:
    return Verdict.BETTER if lead > 0 else Verdict.WORSE if lead < 0 else Verdict.TIED
