"""The record of a search, to and from a file. docs/formats.md describes the format."""

import dataclasses
import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from arrangements import noise as models
from arrangements._arrays import Floats
from arrangements._exact.numbers import RealPoint, is_rational
from arrangements._geometry.core.encoding import decode, decode_window, encode, encode_window
from arrangements._geometry.core.windows import Window
from arrangements._learning.estimation.methods import is_certain
from arrangements._learning.search import policies
from arrangements._learning.search.particle_filter import WeightedParticles
from arrangements._learning.unfolding.population import Population
from arrangements._learning.unfolding.saving import decode_population, encode_population
from arrangements._storage.archive import Arrays, read_archive, refusing_damage, write_archive
from arrangements._storage.atomic import PathLike
from arrangements.errors import InputError

SEARCH, VERSION = "arrangements.search", 2  # the newest that can be read
_MODELS = {
    "gaussian": models.Gaussian,
    "logistic": models.Logistic,
    "random_flips": models.RandomFlips,
    "farthest_flips": models.FarthestFlips,
    "shift": models.Shift,
}
_POLICIES = {"bisect": policies.Bisect, "random": policies.Random, "staged": policies.Staged}


@dataclasses.dataclass(frozen=True, eq=False)
class SearchRecord:
    """All that a file holds of a search."""

    dim: int
    window: Window | None
    items: Floats | Sequence[RealPoint] | None
    noise: models.Model | str | None
    policy: policies.Policy
    seed: int
    history: list[tuple[Any, Any, int | None]]  # two items or two exact points, and the answer
    excluded: list[int]
    checkpoint: tuple[int, WeightedParticles] | None
    prior: Population | None


def write_record(path: PathLike, record: SearchRecord) -> None:
    noise = None if is_certain(record.noise) else record.noise
    body = {
        "dim": record.dim,
        "window": encode_window(record.window),
        "noise": _described(noise, _MODELS) or (noise and "unknown"),
        "policy": _described(record.policy, _POLICIES),
        "seed": record.seed,
        "history": [
            [*(pair if isinstance(pair[0], int) else encode(pair)), answer]
            for *pair, answer in record.history
        ],
        "excluded": record.excluded,
    }
    if is_certain(record.noise):
        body["certain"] = True
    arrays: dict[str, Any] = {}
    if isinstance(record.items, np.ndarray):
        arrays["items"] = record.items.astype("<f8")
    elif record.items is not None:
        text = json.dumps(encode(record.items))
        arrays["rational_items"] = np.frombuffer(text.encode(), np.uint8)
    if record.checkpoint:
        count, (states, absorbed, logs) = record.checkpoint
        body["particles"] = {"answers": count, "absorbed": absorbed}
        arrays |= {"states": states.astype("<f8", order="C"), "logs": logs.astype("<f8")}
    if record.prior:
        body["prior"], more = encode_population(record.prior)
        arrays |= more
    points = [end for *pair, _ in record.history for end in pair if not isinstance(end, int)]
    points += () if record.items is None or "items" in arrays else record.items
    write_archive(path, SEARCH, 1 if is_rational(points) and not record.prior else 2, body, arrays)


def read_record(path: PathLike, policy: Any) -> SearchRecord:
    """`policy`, unless it is None, takes the place of the saved one."""
    _, body, arrays = read_archive(path, {SEARCH: VERSION})
    policy = None if policy is None else policies.read_policy(policy)
    with refusing_damage(path):
        if policy := policy or _built(body["policy"], _POLICIES):
            return _record(body, arrays, policy)
    raise InputError(f"{path} was saved with a policy of your own; pass it again as policy=")


def _record(body: dict[str, Any], arrays: Arrays, policy: policies.Policy) -> SearchRecord:
    items: Any = arrays.get("items")
    if "rational_items" in arrays:
        items = decode(json.loads(arrays["rational_items"].tobytes()))
    checkpoint = None
    if "particles" in body:
        count, absorbed = body["particles"]["answers"], body["particles"]["absorbed"]
        states, logs = arrays["states"].astype(float), arrays["logs"].astype(float)
        checkpoint = count, WeightedParticles(states, absorbed, logs)
    return SearchRecord(
        dim=body["dim"],
        window=decode_window(body["window"], body["dim"]),
        items=items,
        noise="none" if body.get("certain") else _built(body["noise"], _MODELS),
        policy=policy,
        seed=body["seed"],
        history=[
            (p, q, answer) if isinstance(p, int) else (decode(p), decode(q), answer)
            for p, q, answer in body["history"]
        ],
        excluded=body["excluded"],
        checkpoint=checkpoint,
        prior=decode_population(body["prior"], arrays, len(items)) if "prior" in body else None,
    )


def _described(value: Any, kinds: dict[str, Any]) -> dict[str, Any] | None:
    """A noise model or a policy of this package, by its kind and its arguments."""
    for name, kind in kinds.items():
        if type(value) is kind:
            parts = dataclasses.asdict(value).items()
            return {"kind": name} | {k: encode(v) if k == "vector" else v for k, v in parts}
    return None


def _built(described: Any, kinds: dict[str, Any]) -> Any:
    if not isinstance(described, dict):
        return described
    arguments = {k: decode(v) if k == "vector" else v for k, v in described.items()}
    return kinds[arguments.pop("kind")](**arguments)
