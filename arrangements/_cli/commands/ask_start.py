"""The items and the search that `ask` starts or resumes: from a table, or from a map."""

from argparse import Namespace
from fractions import Fraction

import numpy as np

from arrangements import noise as models
from arrangements._cli import input_options
from arrangements._geometry.arrangement import Arrangement
from arrangements._learning.search.catalogue import ScaledCatalogue
from arrangements._learning.search.newcomer import NewcomerState
from arrangements._learning.search.session import Search
from arrangements._learning.search.state import state_of
from arrangements._learning.unfolding.preference_map import load_map
from arrangements._storage.atomic import as_path
from arrangements._tables.read_geometry import Items, items_in
from arrangements.errors import InputError, _warn

_SETTLED_BY_A_MAP = "noise ball box center columns scale decimals decimal_mark sheet encoding"


def source(arguments: Namespace) -> str:
    if (arguments.file is None) == (arguments.model is None):
        raise InputError("give a table of ITEMS or a --model, and not both")
    return str(arguments.model if arguments.file is None else arguments.file)


def start(arguments: Namespace, state: str) -> tuple[Search, Items]:
    if arguments.model is not None:
        return _from_map(arguments, state)
    items = items_in(arguments.file, input_options.options(arguments, "items"))
    return _search(arguments, items, state), items


def _is_saved(state: str) -> bool:
    return as_path(state).is_file() and as_path(state).stat().st_size > 0


def _from_map(arguments: Namespace, state: str) -> tuple[Search, Items]:
    for name in _SETTLED_BY_A_MAP.split():
        if getattr(arguments, name) is not None:
            flag = f"--{name.replace('_', '-')}"
            raise InputError(f"--model has its own items, window and noise; leave {flag} out")
    model = load_map(arguments.model)
    if not model.scores.map_has_gain:
        _warn("this map predicts no better than the majority, so it may be only noise")
    points = tuple(tuple(map(Fraction, point)) for point in model.items.tolist())
    items = Items(model.names, tuple(f"x{axis + 1}" for axis in range(model.dim)), points)
    if not _is_saved(state):
        return Search(prior=model, rng=arguments.seed), items
    search = Search.load(state)
    saved = state_of(search)
    if not (
        isinstance(saved, NewcomerState) and np.array_equal(saved.population.positions, model.items)
    ):
        raise InputError(
            f"--state {state} did not start from this --model; give the same file as then, or "
            "another --state"
        )
    return search, items


def _noise(text: str | None) -> models.Model | str:
    if text in (None, "unknown", "none"):
        return text or "unknown"
    try:
        if (rate := input_options.positive(str(text), "--noise")) < Fraction(1, 2):
            return models.RandomFlips(float(rate))
    except InputError:
        pass
    raise InputError(f"--noise must be unknown, none, or a share between 0 and 0.5, not {text!r}")


def _search(arguments: Namespace, items: Items, state: str) -> Search:
    catalogue, noise = ScaledCatalogue(items), _noise(arguments.noise)
    if len(catalogue.distinct()) < 2:
        raise InputError(f"{arguments.file} needs items at two positions or more to compare them")
    window = input_options.window(arguments, Arrangement.from_items(catalogue.outermost(), []))
    if not _is_saved(state):
        return Search(window, items=catalogue, noise=noise, rng=arguments.seed)
    search = Search.load(state)
    if isinstance(state_of(search), NewcomerState):
        raise InputError(f"--state {state} started from a map; give its --model in place of ITEMS")
    saved = state_of(search).catalogue
    if saved is None or tuple(saved.points) != items._points:
        raise InputError(
            f"--state {state} is a search among other items; give the same file, --columns and "
            "--scale as then, or another --state"
        )
    is_set = arguments.box or arguments.ball is not None or arguments.center is not None
    saved_noise = state_of(search).given_noise or "none"  # None asks the same questions
    if (is_set and window != search.window) or (arguments.noise and noise != saved_noise):
        raise InputError(f"--state {state} has its own window and --noise; leave those flags out")
    return search
