"""The posterior of each person, given the items: Gaussian variational inference.

A person's utility of item i is loadingsᵢ·z + meanᵢ + rᵢ, where z is standard normal and the
residual r is normal and independent for each item. A comparison is logistic in the difference of
utilities. `Population` says how this is a distance on a map.

Each comparison is replaced by a Gaussian site (Khan and Lin, 2017). The sites of a person make a
weighted graph Laplacian H on their items, and integrating r out turns it into H(I + τ²H)⁻¹. So the
work is sparse, and grows only with the number of answers.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._learning.unfolding.comparisons import Pairs

LOGISTIC_VARIANCE = 8 / np.pi  # of the normal law whose distribution has the logistic's slope
_SITE_STEP = 0.8
_SOLVER_STEPS = 4  # each round goes on from the solution of the last


class Tastes(NamedTuple):
    """What is known of the items."""

    factors: Floats  # (k, n + 1): the loadings, and then the mean utility
    uncertainty: Floats  # (k, n + 1, n + 1): their covariance
    residual: float  # the variance τ² of r


def logits(means: Floats, variances: Floats) -> Floats:
    """The log-odds of a logistic answer whose margin is normal (MacKay, 1992)."""
    return means / np.sqrt(1 + variances / LOGISTIC_VARIANCE)


def logistic(values: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(values / 2)


def inverse(matrices: Floats) -> Floats:
    return np.asarray(np.linalg.inv(matrices), dtype=float)


@dataclass(frozen=True, eq=False)
class People:
    """Each person's z, and their utility of the items that they have answered about."""

    means: Floats  # (p, n)
    covariances: Floats  # (p, n, n)
    keys: Ints  # person · k + item, ascending; none where there is no residual
    factors: Floats  # for each key, the item's factors as this person's answers correct them
    variances: Floats  # for each key, of the utility given z

    @staticmethod
    def newcomer(dim: int) -> "People":
        none = np.empty(0, dtype=np.int64), np.empty((0, dim + 1)), np.empty(0)
        return People(np.zeros((1, dim)), np.eye(dim)[None], *none)

    def one(self, person: int, items: int) -> "People":
        """That person alone. Their keys are then just the items, however many there are."""
        own = slice(*np.searchsorted(self.keys, [person * items, (person + 1) * items]))
        slots = self.keys[own] - person * items, self.factors[own], self.variances[own]
        return People(self.means[[person]], self.covariances[[person]], *slots)

    def without_residuals(self) -> "People":
        return People(
            self.means, self.covariances, self.keys[:0], self.factors[:0], self.variances[:0]
        )

    def utilities(self, tastes: Tastes, person: Ints, item: Ints) -> tuple[Floats, Floats]:
        """The factors of each utility, and its variance given z."""
        factors = tastes.factors[item]
        moments = _moments(self.means[person], self.covariances[person])
        variances = tastes.residual + np.einsum("sij,sij->s", tastes.uncertainty[item], moments)
        if len(self.keys):
            keys = person * len(tastes.factors) + item
            at = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
            seen = self.keys[at] == keys
            factors[seen], variances[seen] = self.factors[at[seen]], self.variances[at[seen]]
        return factors, variances

    def log_odds(self, tastes: Tastes, person: Ints, first: Ints, second: Ints) -> Floats:
        """That each person prefers the first item."""
        (ahead, one), (behind, other) = (self.utilities(tastes, person, i) for i in (first, second))
        slopes, gaps = (ahead - behind)[:, :-1], (ahead - behind)[:, -1]
        spread = np.einsum("si,sij,sj->s", slopes, self.covariances[person], slopes)
        margins = gaps + np.einsum("si,si->s", slopes, self.means[person])
        return logits(margins, spread + one + other)


class Message(NamedTuple):
    """What the answers say of the items, with the people integrated out."""

    gradients: Floats  # (k, n + 1): of the log-likelihood, by the factors
    precisions: Floats  # (k, n + 1, n + 1)
    dispersion: float  # above 1 where a person's answers about one item err together unforeseen


class Inference:
    """The sites of some comparisons. A *slot* is one person's utility of one item."""

    def __init__(self, pairs: Pairs) -> None:
        from scipy.sparse import csr_array

        self.weight, (people, items), count = pairs.weight, pairs.shape, len(pairs.weight)
        ends = pairs.person[:, None] * items + np.column_stack([pairs.winner, pairs.loser])
        self.keys, slots = np.unique(ends.ravel(), return_inverse=True)
        self.person, self.item = np.divmod(self.keys, items)
        self.won, self.lost = slots[::2].copy(), slots[1::2].copy()
        size, rows = len(self.keys), np.arange(0, 2 * count + 1, 2)
        self.differences = csr_array((np.tile([1.0, -1.0], count), slots, rows), (count, size))
        self.totals = self.differences.T
        self.by_person = csr_array((np.ones(size), (self.person, np.arange(size))), (people, size))
        self.by_item = csr_array((np.ones(size), (self.item, np.arange(size))), (items, size))
        self.precisions, self.shifts = self.weight / 4, self.weight / 2  # the sites at margin 0
        self.factors: Floats | None = None

    def update(self, tastes: Tastes) -> tuple[People, Message]:
        """One round: the people given the sites, and then the sites given the people."""
        residual, dim = tastes.residual, tastes.factors.shape[1] - 1
        given, pulls = tastes.factors[self.item], self.totals @ self.shifts
        uncertainty, degrees = tastes.uncertainty[self.item], self._degrees(residual)
        kept = 1 / (1 + residual * degrees)  # the share of an item's error that r leaves in place
        information = degrees * kept
        own = self._corrected(given, pulls, residual) if residual else given
        curved = self._laplacian(own)
        gram = own[:, :, None] * curved[:, None] + information[:, None, None] * uncertainty
        if residual:
            gram += (given - own)[:, :, None] * ((given - own) / residual)[:, None]
        gram = _summed(self.by_person, gram)
        covariances = inverse(np.eye(dim) + gram[:, :dim, :dim])
        drift = self.by_person @ (own[:, :dim] * pulls[:, None]) - gram[:, :dim, dim]
        means = np.einsum("pij,pj->pi", covariances, drift)

        lifted = np.column_stack([means, np.ones(len(means))])[self.person]
        moments = _moments(means, covariances)[self.person]
        doubt = np.einsum("sij,sij->s", uncertainty, moments)
        variances = residual * kept + doubt * kept**2
        roots = np.linalg.cholesky(covariances)[self.person]
        spreads = np.einsum("si,sij->sj", own[:, :dim], roots)
        self._move_sites(np.einsum("si,si->s", own, lifted), spreads, variances)

        forces = pulls - np.einsum("si,si->s", curved, lifted)
        wobble = np.einsum("si,sij->sj", curved[:, :dim], roots)
        gradients = forces[:, None] * lifted
        gradients[:, :dim] -= np.einsum("sij,sj->si", roots, wobble)
        squares = forces @ forces + np.sum(wobble**2) + information**2 @ doubt
        message = Message(
            self.by_item @ gradients,
            _summed(self.by_item, information[:, None, None] * moments),
            float(squares / max(information.sum(), 1e-300)),
        )
        people = People(means, covariances, self.keys, own, variances)
        return people if residual else people.without_residuals(), message

    def _move_sites(self, utilities: Floats, spreads: Floats, variances: Floats) -> None:
        margins, slopes = self.differences @ utilities, self.differences @ spreads
        spread = np.einsum("ci,ci->c", slopes, slopes) + variances[self.won] + variances[self.lost]
        flattening = 1 / np.sqrt(1 + spread / LOGISTIC_VARIANCE)
        surprise = logistic(-flattening * margins)
        precisions = self.weight * flattening * surprise * (1 - surprise)
        self.precisions += _SITE_STEP * (precisions - self.precisions)
        self.shifts += _SITE_STEP * (self.weight * surprise + precisions * margins - self.shifts)

    def _laplacian(self, columns: Floats) -> Floats:
        steps = self.differences @ columns
        steps *= self.precisions[:, None]
        return np.asarray(self.totals @ steps)

    def _at_slots(self, of_winner: Floats, of_loser: Floats) -> Floats:
        size = len(self.keys)
        sums = np.bincount(self.won, of_winner, size) + np.bincount(self.lost, of_loser, size)
        return np.asarray(sums, dtype=float)

    def _degrees(self, residual: float) -> Floats:
        """How precisely each slot is measured, against rivals whose own residuals are in doubt."""
        sites = self.precisions
        degrees = self._at_slots(sites, sites)
        if not residual:
            return degrees
        doubts = (1 / (1 / residual + degrees[rival] - sites) for rival in (self.lost, self.won))
        return self._at_slots(*(sites / (1 + sites * doubt) for doubt in doubts))

    def _corrected(self, given: Floats, pulls: Floats, residual: float) -> Floats:
        """(I + τ²H)⁻¹ applied to the factors and the answers' pulls, by conjugate gradients."""
        found = given.copy() if self.factors is None else self.factors.copy()
        left = given - found - residual * self._laplacian(found)
        left[:, -1] += residual * pulls
        diagonal = 1 + residual * self._at_slots(self.precisions, self.precisions)[:, None]
        direction, last = np.zeros(given.shape), np.ones(given.shape[1])
        for _ in range(_SOLVER_STEPS):
            scaled = left / diagonal
            size = np.einsum("si,si->i", left, scaled) + 1e-200
            direction, last = scaled + size / last * direction, size
            image = direction + residual * self._laplacian(direction)
            step = size / (np.einsum("si,si->i", direction, image) + 1e-200)
            found += step * direction
            left -= step * image
        self.factors = found
        return found


def infer(pairs: Pairs, tastes: Tastes) -> People:
    """One person, with the items held as they are."""
    if not len(pairs.weight):
        return People.newcomer(tastes.factors.shape[1] - 1)
    inference = Inference(pairs)
    for _ in range(100):
        shifts, precisions = inference.shifts.copy(), inference.precisions.copy()
        people, _ = inference.update(tastes)
        is_settled = np.allclose(inference.precisions, precisions, rtol=1e-3, atol=1e-9)
        if is_settled and np.allclose(inference.shifts, shifts, rtol=0, atol=1e-4):
            break
    return people


def _moments(means: Floats, covariances: Floats) -> Floats:
    """The second moments of (z, 1)."""
    lifted = np.column_stack([means, np.ones(len(means))])
    moments = lifted[:, :, None] * lifted[:, None]
    moments[:, :-1, :-1] += covariances
    return moments


def _summed(groups: Any, matrices: Floats) -> Floats:
    side = matrices.shape[1]
    return np.asarray(groups @ matrices.reshape(-1, side * side)).reshape(-1, side, side)
