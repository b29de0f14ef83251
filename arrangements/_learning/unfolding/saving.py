"""The record of a map, to and from a file. docs/formats.md describes the format."""

import dataclasses
from collections.abc import Mapping
from typing import Any, NamedTuple, cast

import numpy as np

from arrangements._geometry.core.encoding import decode_window, encode_window
from arrangements._geometry.core.windows import Ball
from arrangements._learning.unfolding.comparisons import Orders, Pairs
from arrangements._learning.unfolding.features import Metric
from arrangements._learning.unfolding.panels import NamedResponses
from arrangements._learning.unfolding.people import People
from arrangements._learning.unfolding.population import Population
from arrangements._learning.unfolding.validation import Calibration, Choice, HeldOutScores
from arrangements._storage.archive import Arrays, read_archive, refusing_damage, write_archive
from arrangements._storage.atomic import PathLike

MAP, VERSION = "arrangements.map", 1
# The arrays of each part, with their axes: k items, p people, n dimensions, h = n + 1, and others.
_POPULATION = {
    "positions": "kn",
    "intercepts": "k",
    "center": "n",
    "spread": "nn",
    "uncertainty": "khh",
}
_PEOPLE = {"means": "pn", "covariances": "pnn", "keys": "s", "factors": "sh", "variances": "s"}
_PAIRS = dict.fromkeys(("person", "winner", "loser", "weight"), "m")
_ORDERS = dict.fromkeys(("person", "item", "score"), "m")
_METRIC = {"means": "f", "weights": "fn"}
_INDICES = {"person": "p", "winner": "k", "loser": "k", "item": "k", "keys": "pk"}  # and ranges


class MapRecord(NamedTuple):
    """All that a file holds of a map."""

    panel: NamedResponses
    population: Population
    people: People
    window: Ball
    choice: Choice
    metric: Metric | None


def write_map(path: PathLike, record: MapRecord) -> None:
    body, arrays = encode_population(record.population)
    responses, choice = record.panel.responses, record.choice
    ranked = isinstance(responses, Orders)
    body |= {
        "names": record.panel.items,
        "person_names": record.panel.people,
        "answers": "orders" if ranked else "pairs",
        "window": encode_window(record.window),
        "scores": dataclasses.asdict(choice.scores),
        "calibration": choice.calibration,
        "tried": list(choice.tried.items()),
        "features": record.metric and {"columns": record.metric.columns},
    }
    arrays |= _written("people", record.people, _PEOPLE)
    arrays |= _written("answers", responses, _ORDERS if ranked else _PAIRS)
    arrays |= _written("features", record.metric, _METRIC) if record.metric else {}
    write_archive(path, MAP, VERSION, body, arrays)


def read_map(path: PathLike) -> MapRecord:
    _, body, arrays = read_archive(path, {MAP: VERSION})
    with refusing_damage(path):
        items, people = (tuple(map(str, body[key])) for key in ("names", "person_names"))
        population, shape = decode_population(body, arrays, len(items)), (len(people), len(items))
        sizes = {"p": shape[0], "k": shape[1], "n": population.dim, "h": population.dim + 1}
        kind, axes = {"orders": (Orders, _ORDERS), "pairs": (Pairs, _PAIRS)}[body["answers"]]
        panel = NamedResponses(people, items, kind(shape, **_read("answers", arrays, axes, sizes)))
        window, metric = decode_window(body["window"], population.dim), None
        if body["features"]:
            columns = body["features"]["columns"] and tuple(body["features"]["columns"])
            metric = Metric(**_read("features", arrays, _METRIC, sizes), columns=columns)
        if body["window"]["kind"] != "ball":
            raise ValueError("its window is no ball")
        scores, calibration = HeldOutScores(**body["scores"]), Calibration(*body["calibration"])
        choice = Choice(population.dim, scores, calibration, dict(body["tried"]))
        posteriors = People(**_read("people", arrays, _PEOPLE, sizes))
        return MapRecord(panel, population, posteriors, cast(Ball, window), choice, metric)


def encode_population(population: Population) -> tuple[dict[str, Any], dict[str, Any]]:
    """A body and arrays. A search that starts from a population holds them too."""
    body = {"dim": population.dim, "residual": population.residual, "scatter": population.scatter}
    return body, _written("population", population, _POPULATION)


def decode_population(body: Mapping[str, Any], arrays: Arrays, items: int) -> Population:
    sizes = {"k": items, "n": body["dim"], "h": body["dim"] + 1}
    parts = _read("population", arrays, _POPULATION, sizes)
    return Population(**parts, residual=float(body["residual"]), scatter=float(body["scatter"]))


def _written(prefix: str, part: Any, axes: Mapping[str, str]) -> dict[str, Any]:
    return {
        f"{prefix}_{name}": getattr(part, name).astype("<i8" if name in _INDICES else "<f8", "C")
        for name in axes
    }


def _read(
    prefix: str, arrays: Arrays, axes: Mapping[str, str], sizes: dict[str, int]
) -> dict[str, Any]:
    """An axis that `sizes` lacks takes its length from the first array that has it."""
    found = {}
    for name, letters in axes.items():
        array = arrays[f"{prefix}_{name}"].astype(np.int64 if name in _INDICES else float)
        wanted = tuple(map(sizes.setdefault, letters, array.shape))
        if array.ndim != len(letters) or array.shape != wanted or not np.isfinite(array).all():
            raise ValueError(f"its array {prefix}_{name} does not fit the rest")
        end = np.prod([sizes[letter] for letter in _INDICES.get(name, "")])
        if name in _INDICES and np.any((array < 0) | (array >= end)):
            raise ValueError(f"its array {prefix}_{name} is out of range")
        found[name] = array
    return found
