"""The items, by variational EM with the people integrated out.

Minus half the squared distance from a person to an item is linear in the person's point, apart
from a term that no comparison sees. So unfolding is a factor model in which the items' mean
utilities lie on a paraboloid over their loadings. Here they lie near it, and the gaps are the
intercepts. The paraboloid's curvature gives the map its metric. Every variance is fitted.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from arrangements._arrays import Floats
from arrangements._learning.unfolding.comparisons import Pairs
from arrangements._learning.unfolding.people import Inference, Message, People, Tastes, inverse
from arrangements._progress import Report

_ITEM_STEP = 0.8  # all items move at once, and a whole step could swing two rivals past each other
# The priors are weak. Each variance counts one made-up item too, whose size is 1 logit.
_OFF_CENTRE = 3.0  # how far the people's centre may be from the items', in the people's spreads
# The items' spread over the people's is about 1, give or take the first, and at least the second.
# Without that floor the people fly off wherever they all want more of something.
_BALANCE, _LEAST_BALANCE = 1.0, 0.3
_SETTLING = 3  # rounds, before which the misfit tells of the start and not of the answers
_BOOSTS = 0.5, 4.0  # the range of the factor on a ranking's weights
# The range of τ². Transitive answers would drive it up without end, as if nobody ever wavered.
_RESIDUALS = 1e-3, 9.0
_SHARPEST = 25.0  # the utilities' spread, which answers without error would also drive up


class Effort(NamedTuple):
    rounds: int
    tolerance: float  # of a round's change in the utilities, as a share of them


TRIAL, FINAL = Effort(50, 6e-3), Effort(80, 2e-3)


class Paraboloid(NamedTuple):
    """The mean utility that loadings a would have without an intercept: h + s·a − ½ aᵀCa."""

    height: float
    slope: Floats
    curvature: Floats
    scatter: float  # the variance of the intercepts

    def at(self, loadings: Floats) -> Floats:
        bends = np.sum(loadings @ self.curvature * loadings, axis=1)
        return self.height + loadings @ self.slope - bends / 2

    def normals(self, loadings: Floats) -> Floats:
        """The gradient of each intercept by its item's factors."""
        return np.column_stack([loadings @ self.curvature - self.slope, np.ones(len(loadings))])


class Fit(NamedTuple):
    tastes: Tastes
    paraboloid: Paraboloid
    people: People


def fit(
    pairs: Pairs, dim: int, features: Floats | None, ranked: bool, effort: Effort, report: Report
) -> Fit:
    """With dim 0 it is the model of Bradley and Terry. `features` is `Features.components`.

    Answers that share an item err together. In true comparisons the residual accounts for that.
    In `ranked` ones it cannot be told from the noise, so their weights are fitted in its place,
    as a quasi-likelihood's dispersion is.
    """
    inference, factors, boost = Inference(pairs), _start(pairs, dim, features), 1.0
    residual = 0.0 if ranked or not dim else 1.0
    tastes = Tastes(factors, np.zeros((len(factors), dim + 1, dim + 1)), residual)
    shape = Paraboloid(0.0, np.zeros(dim), np.zeros((dim, dim)), 4.0)
    for turn in range(effort.rounds):
        people, message = inference.update(tastes)
        if ranked and dim and turn >= _SETTLING:
            boost = np.clip(boost / (message.dispersion + 1e-9) ** 0.5, *_BOOSTS)
            inference.weight = np.minimum(boost * pairs.weight, 1)
        before, tastes = tastes, _standardized(_moved(tastes, message, shape, features), people)
        shape = _paraboloid(tastes, shape.scatter)
        report((turn + 1) / effort.rounds)
        change = np.sum((tastes.factors - before.factors) ** 2) / len(factors)
        change += (tastes.residual**0.5 - before.residual**0.5) ** 2
        size = 1 + np.sum(tastes.factors**2) / len(factors)
        if turn > _SETTLING and change < effort.tolerance**2 * size:
            break
    people = inference.update(tastes)[0]
    # No comparison sees a constant, so the paraboloid is moved to pass through the origin.
    level = np.append(np.zeros(dim), shape.height)
    tastes = tastes._replace(factors=tastes.factors - level)
    return Fit(tastes, shape._replace(height=0.0), replace(people, factors=people.factors - level))


def _start(pairs: Pairs, dim: int, features: Floats | None) -> Floats:
    """The principal components of the people's wins less their losses."""
    from scipy.linalg import eigh
    from scipy.sparse import csr_array

    ends = np.tile(pairs.person, 2), np.append(pairs.winner, pairs.loser)
    net = csr_array((np.append(pairs.weight, -pairs.weight), ends), pairs.shape)
    played = csr_array((np.tile(pairs.weight, 2), ends), pairs.shape)
    means = net.sum(axis=0) / (played.sum(axis=0) + 1)
    if not dim:
        return 2 * means[:, None]
    net.data = (net.data - played.data * means[net.indices]) / np.sqrt(played.data)
    gram = (net.T @ net).toarray()
    np.fill_diagonal(gram, 0)  # it holds the noise, and how often each item was asked about
    basis = None if features is None else features / np.linalg.norm(features, axis=0)
    if basis is None:
        gram -= np.abs(gram).max() + 1  # so that no component is the same for every item
    else:
        gram = basis.T @ gram @ basis
    axes = eigh(gram, subset_by_index=(len(gram) - dim, len(gram) - 1))[1]
    axes = axes if basis is None else basis @ axes
    return np.column_stack([axes * np.sqrt(len(axes)), 2 * means])


def _spread(tastes: Tastes) -> Floats:
    """The covariance of the items' loadings."""
    loadings = tastes.factors[:, :-1]
    total = loadings.T @ loadings + tastes.uncertainty[:, :-1, :-1].sum(axis=0)
    return (total + np.eye(len(total))) / (len(loadings) + 1)


def _moved(tastes: Tastes, message: Message, shape: Paraboloid, features: Floats | None) -> Tastes:
    """A Newton step for each item, with the paraboloid replaced by its tangent there."""
    factors, prior = tastes.factors, inverse(_spread(tastes))
    normals, intercepts = shape.normals(factors[:, :-1]), factors[:, -1] - shape.at(factors[:, :-1])
    precisions = message.precisions + normals[:, :, None] * normals[:, None] / shape.scatter
    targets = message.gradients - normals * intercepts[:, None] / shape.scatter
    targets += np.einsum("kij,kj->ki", precisions, factors)
    if features is None:
        precisions[:, :-1, :-1] += prior
        uncertainty = inverse(precisions)
        best = np.einsum("kij,kj->ki", uncertainty, targets)
    else:
        best, uncertainty = _through_features(precisions, targets, prior, features)
    residual = tastes.residual and np.clip(tastes.residual * message.dispersion, *_RESIDUALS)
    return Tastes(factors + _ITEM_STEP * (best - factors), uncertainty, float(residual))


def _through_features(
    precisions: Floats, targets: Floats, prior: Floats, features: Floats
) -> tuple[Floats, Floats]:
    """The factors and their covariances, where the loadings are a linear map of the features."""
    (count, width), dim = features.shape, len(prior)
    own = precisions[:, -1, -1]
    links = precisions[:, :-1, -1] / own[:, None]  # each mean utility is eliminated first
    reduced = precisions[:, :-1, :-1] - own[:, None, None] * links[:, :, None] * links[:, None]
    joint = np.einsum("kf,kij,kg->figj", features, reduced, features, optimize=True)
    covariance = inverse(joint.reshape(width * dim, width * dim) + np.kron(np.eye(width), prior))
    weights = covariance @ (features.T @ (targets[:, :-1] - links * targets[:, -1:])).ravel()
    loadings = features @ weights.reshape(width, dim)
    blocks = covariance.reshape(width, dim, width, dim)
    spreads = np.einsum("kf,figj,kg->kij", features, blocks, features, optimize=True)
    lift = np.concatenate([np.broadcast_to(np.eye(dim), (count, dim, dim)), -links[:, None]], 1)
    uncertainty = lift @ spreads @ lift.transpose(0, 2, 1)
    uncertainty[:, -1, -1] += 1 / own
    means = targets[:, -1] / own - np.sum(links * loadings, axis=1)
    return np.column_stack([loadings, means]), uncertainty


def _standardized(tastes: Tastes, people: People) -> Tastes:
    """The same utilities, with the people standard normal and the items centred.

    This parameter expansion (Liu, Rubin and Wu, 1998) removes the slowest directions of EM.
    """
    center, dim = people.means.mean(axis=0), people.means.shape[1]
    offsets, change = people.means - center, np.eye(dim + 1)
    spread = offsets.T @ offsets / len(offsets) + people.covariances.mean(axis=0)
    change[:dim, :dim], change[:dim, dim] = power(spread, 0.5), center
    factors = (tastes.factors - tastes.factors.mean(axis=0)) @ change
    size = np.linalg.norm(factors) / np.sqrt(len(factors))
    factors, change = (part * _SHARPEST / max(size, _SHARPEST) for part in (factors, change))
    return Tastes(factors, change.T @ tastes.uncertainty @ change, tastes.residual)


def _paraboloid(tastes: Tastes, scatter: float) -> Paraboloid:
    """A ridge regression of the mean utilities on the loadings, both of which have errors."""
    loadings, means, errors = tastes.factors[:, :-1], tastes.factors[:, -1], tastes.uncertainty
    count, dim = loadings.shape
    root = power(_spread(tastes), -0.25)  # its square spreads the people as the items are spread
    rows, columns = np.triu_indices(dim)
    units = np.zeros((len(rows), dim, dim))
    for ends in (rows, columns), (columns, rows):
        units[np.arange(len(rows)), *ends] = np.where(rows == columns, 1, 0.5**0.5)
    bends = -np.einsum("qij,kj->kiq", root @ units @ root, loadings)
    terms = np.column_stack(
        [np.ones(count), loadings, np.einsum("kiq,ki->kq", bends, loadings) / 2]
    )
    slopes = np.concatenate([np.broadcast_to(np.eye(dim + 1)[1:], (count, dim, dim + 1)), bends], 2)
    ridge = scatter * np.repeat([0, _OFF_CENTRE**-2, _BALANCE**-2], [1, dim, len(rows)])
    gram = terms.T @ terms + np.einsum("kiq,kir->qr", slopes, errors[:, :-1, :-1] @ slopes)
    gram += np.diag(ridge)
    target = terms.T @ means + np.einsum("kiq,ki->q", slopes, errors[:, :-1, -1])
    linear, bent = slice(dim + 1), slice(dim + 1, None)
    target[bent] += ridge[bent] * (rows == columns)
    values, axes = np.linalg.eigh(np.tensordot(np.linalg.solve(gram, target)[bent], units, 1))
    balance = axes * np.maximum(values, _LEAST_BALANCE) @ axes.T
    target = target[linear] - gram[linear, bent] @ np.einsum("qij,ij->q", units, balance)
    plane = np.linalg.solve(gram[linear, linear], target)
    shape = Paraboloid(float(plane[0]), plane[1:], root @ balance @ root, scatter)
    normals, gaps = shape.normals(loadings), means - shape.at(loadings)
    squares = gaps @ gaps + np.einsum("ki,kij,kj->", normals, errors, normals)
    return shape._replace(scatter=float(squares + 1) / (count + 1))


def power(matrix: Floats, exponent: float) -> Floats:
    """Of a positive definite matrix."""
    values, axes = np.linalg.eigh(matrix)
    return np.asarray(axes * values**exponent @ axes.T)
