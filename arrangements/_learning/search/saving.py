"""A search in a file. docs/formats.md describes the format."""

from __future__ import annotations

import dataclasses
import json
from typing import TYPE_CHECKING, Any

import numpy as np

from arrangements import noise as models
from arrangements import policies
from arrangements._geometry.core.encoding import decode, decode_window, encode, encode_window
from arrangements._learning.search.particle_filter import ParticleFilter, WeightedParticles
from arrangements._storage.archive import Arrays, read_archive, refusing_damage, write_archive
from arrangements._storage.atomic import PathLike
from arrangements.errors import InputError

if TYPE_CHECKING:
    from arrangements._learning.search.session import Search

SEARCH, VERSION = "arrangements.search", 1
_MODELS = {
    "gaussian": models.Gaussian,
    "logistic": models.Logistic,
    "random_flips": models.RandomFlips,
    "farthest_flips": models.FarthestFlips,
    "shift": models.Shift,
}
_POLICIES = {"bisect": policies.Bisect, "random": policies.Random, "staged": policies.Staged}


def save_search(search: Search, path: PathLike) -> None:
    """Does none of the work that the last answer calls for, so that the answer is safe at once."""
    window, known = search.window, search._knowledge
    body = {
        "dim": search.dim,
        "window": encode_window(window),
        "noise": _described(search._noise, _MODELS) or (search._noise and "unknown"),
        "policy": _described(search._policy, _POLICIES),
        "seed": search._seed,
        "history": [
            [*(encode([query._p, query._q]) if query.i is None else (query.i, query.j)), answer]
            for query, answer in search.history
        ],
        "excluded": search.excluded.tolist(),
    }
    arrays: dict[str, Any] = {}
    if catalogue := search._catalogue:
        if catalogue.points.rational is None:
            arrays["items"] = catalogue.rounded.astype("<f8")
        else:
            text = json.dumps(encode(catalogue.points.rational))
            arrays["rational_items"] = np.frombuffer(text.encode(), np.uint8)
    if isinstance(known, ParticleFilter) and known.particles.states:
        count = max(known.particles.states)
        states, absorbed, logs = known.particles.states[count]
        body["particles"] = {"answers": count, "absorbed": absorbed}
        arrays |= {"states": states.astype("<f8", order="C"), "logs": logs.astype("<f8")}
    write_archive(path, SEARCH, VERSION, body, arrays)


def load_search(make: type[Search], path: PathLike, policy: Any) -> Search:
    _, body, arrays = read_archive(path, {SEARCH: VERSION})
    policy = None if policy is None else policies._named(policy)
    with refusing_damage(path):
        policy = policy or _built(body["policy"], _POLICIES)
        search = policy and _search(make, body, arrays, policy)
    if search is None:
        raise InputError(f"{path} was saved with a policy of your own; pass it again as policy=")
    return search


def _search(make: type[Search], body: dict[str, Any], arrays: Arrays, policy: Any) -> Search:
    items: Any = arrays.get("items")
    if "rational_items" in arrays:
        items = decode(json.loads(arrays["rational_items"].tobytes()))
    window = decode_window(body["window"], body["dim"])
    noise = _built(body["noise"], _MODELS)
    search = make(window, dim=body["dim"], items=items, policy=policy, noise=noise)
    search._start(body["seed"])
    for first, second, answer in body["history"]:
        search.tell((first, second) if isinstance(first, int) else decode([first, second]), answer)
    for item in body["excluded"]:
        search.exclude(item)
    if "particles" in body and isinstance(known := search._known(), ParticleFilter):
        count, absorbed = body["particles"]["answers"], body["particles"]["absorbed"]
        states, logs = arrays["states"].astype(float), arrays["logs"].astype(float)
        fits = states.shape == (len(logs), search.dim + known.prior.unknowns)
        if not (fits and 0 <= absorbed <= count <= len(known.rows)):
            raise ValueError("its particles do not fit its answers")
        known.particles.states[count] = WeightedParticles(states, absorbed, logs)
    return search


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
