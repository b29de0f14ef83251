"""What a search has been told and what follows from it, for policies, plots and commands."""

from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

import numpy as np

from arrangements import noise as models
from arrangements._arrays import Bools, Floats, Ints, Signs, read_only
from arrangements._exact import numbers
from arrangements._exact.frames import placed
from arrangements._exact.rows import Row, negated
from arrangements._geometry.arrangement import Arrangement
from arrangements._learning.estimation.evidence import Answers, Sampled
from arrangements._learning.estimation.methods import is_certain
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.inference.posterior import Draws, NoisePrior
from arrangements._learning.inference.smc import spatial_median
from arrangements._learning.search.catalogue import ScaledCatalogue
from arrangements._learning.search.particle_filter import (
    ParticleFilter,
    WeightedParticles,
    filtered,
)
from arrangements._learning.search.query import Answered, Query
from arrangements._learning.search.version_space import VersionSpace
from arrangements._progress import Report
from arrangements.errors import InconsistentAnswersError, InputError


class _Told(NamedTuple):
    """One assignment replaces it, so an interrupt leaves an answer either in or out."""

    history: tuple[Answered, ...] = ()
    rows: tuple[Row, ...] = ()  # one for each answer but the passes, positive where it is right


class _AnswersInOrder(Answers):
    """A search closes in on a mode so narrow that a sampler finds it only by the same steps."""

    def _sampled(self, weight: float, report: Report | None) -> Sampled:
        assert self.prior is not None
        return Sampled(*filtered(self.window, self.prior, self.rows, self.seed))


class SearchState:
    """A search without its policy. The arguments are already checked."""

    def __init__(
        self,
        local: LocalWindow,
        catalogue: ScaledCatalogue | None,
        noise: models.Model | str | None,
        seed: int,
    ) -> None:
        self.given_noise, self.certain = noise, is_certain(noise)
        noise = None if self.certain else noise  # the questions are the same
        self.local, self.catalogue, self.noise, self.seed = local, catalogue, noise, seed
        self.available: Bools = np.ones(len(catalogue or ()), dtype=bool)
        self.memo: dict[Any, Any] = {}  # for policies: whatever follows from the answers so far
        self._told = _Told()
        self._askable: Ints | None = None
        self._knowledge: VersionSpace | ParticleFilter
        if noise is None:
            self._knowledge = VersionSpace(local.window, local, seed)
        elif isinstance(noise, models.Shift):
            vector = numbers.point(noise.vector, local.dim, "the shift's vector")
            seen = replace(local, origin=placed(local.origin, Fraction(1), vector))
            self._knowledge = ParticleFilter(
                seen, NoisePrior.of(models.RandomFlips(0), local), seed
            )
        else:
            model = noise if isinstance(noise, models.Model) else None
            self._knowledge = ParticleFilter(local, NoisePrior.of(model, local), seed)

    def restarted(self) -> "SearchState":
        """Another state, as this one was before any answer or withdrawal."""
        return SearchState(self.local, self.catalogue, self.given_noise, self.seed)

    @property
    def history(self) -> tuple[Answered, ...]:
        return self._told.history

    @property
    def knowledge(self) -> VersionSpace | ParticleFilter:
        """The version space, or with noise the filter, given every answer."""
        self._knowledge.keep(self._told.rows)
        return self._knowledge

    def tell(self, query: Query, sign: int | None) -> None:
        history, rows = self._told
        if sign:
            row = query._row()[0] if sign > 0 else negated(query._row()[0])
            if self.noise is None:
                self._check(row)
            rows = (*rows, row)
        self._told = _Told((*history, Answered(query, sign or None)), rows)

    def undo(self) -> Answered:
        history, rows = self._told
        if not history:
            raise InputError("there is no answer to undo")
        rows = rows if history[-1].answer is None else rows[:-1]
        self.memo = {}
        self._knowledge.keep(rows)
        self._told = _Told(history[:-1], rows)
        return history[-1]

    def exclude(self, item: int) -> None:
        self._askable = None
        self.available[item] = False

    def catalogue_for(self, caller: str) -> ScaledCatalogue:
        if self.catalogue is None:
            raise InputError(f"{caller} needs items, but this search is over free points")
        return self.catalogue

    def askable(self) -> Ints:
        """One available item for each position."""
        if self._askable is None:
            self._askable = self.catalogue_for("ask").distinct(self.available)
        return self._askable

    def ranking(self) -> Ints:
        """The available items, best first."""
        catalogue, known = self.catalogue_for("best_items"), self.knowledge
        if isinstance(known, VersionSpace):
            point = known.inner_point()
        else:
            point = self.local.exact(spatial_median(known.draws().points))
        return catalogue.ranked(point, np.flatnonzero(self.available))

    def draws(self) -> Draws:
        known = self.knowledge
        if isinstance(known, VersionSpace):
            return known.draws(self.local)
        return replace(known.draws(), window=self.local)

    def samples(self) -> Floats:
        """The draws in the caller's coordinates."""
        draws = self.draws()
        return read_only(draws.window.all_placed(draws.points))

    def answers(self, count: int | None = None) -> tuple[Arrangement, Signs]:
        """The rows and signs of the first `count` answers, with a known shift undone."""
        history = self.history[:count]
        arr = Arrangement._of(self.local.dim, (told.query._row() for told in history))
        if isinstance(self.noise, models.Shift):
            arr = self.noise._undone(arr)
        return arr, np.array([told.answer or 0 for told in history], dtype=np.int8)

    def evidence(self) -> Answers:
        known = self._knowledge
        prior = known.prior if isinstance(known, ParticleFilter) else NoisePrior()
        return _AnswersInOrder(
            *self.answers(), self.local, None if self.certain else prior, self.seed
        )

    def checkpoint(self) -> tuple[int, WeightedParticles] | None:
        """The latest particles that have been worked out, and after how many rows."""
        known = self._knowledge
        if not isinstance(known, ParticleFilter) or not known.particles.states:
            return None
        count = max(known.particles.states)
        return count, known.particles.states[count]

    def resume_from(self, count: int, particles: WeightedParticles) -> None:
        """Take a checkpoint, in place of working through those rows again."""
        if isinstance(known := self.knowledge, ParticleFilter):
            states, absorbed, logs = particles
            fits = states.shape == (len(logs), self.local.dim + known.prior.unknowns)
            if not (fits and 0 <= absorbed <= count <= len(known.rows)):
                raise ValueError("its particles do not fit its answers")
            known.particles.states[count] = particles

    def _check(self, row: Row) -> None:
        space = self.knowledge
        assert isinstance(space, VersionSpace)
        if conflict := space.conflict(row):
            answered = [k for k, told in enumerate(self.history) if told.answer]
            indices = [*answered, len(self.history)]
            which = [indices[index] for index in conflict]
            what = f"answers {which} cannot all" if which[1:] else f"answer {which[0]} cannot"
            raise InconsistentAnswersError(
                f"{what} hold inside {self.local.window!r}, so the new one was not taken. A search "
                'with noise="unknown" allows for wrong answers',
                which,
            )


class HasState(Protocol):
    """A `Search`, to the modules that it imports."""

    _state: SearchState


def state_of(search: HasState) -> SearchState:
    """The package's one way into a search, which keeps the state out of its public members."""
    return search._state
