"""The fourth view: hit-and-run in a thin cell, with and without rounding."""

import functools
from fractions import Fraction

import numpy as np

from arrangements._explorer.scenes.cell_arrays import Scene
from arrangements._explorer.scenes.datasets import Dataset
from arrangements._explorer.scenes.url_state import State
from arrangements._explorer.scenes.viewport import Viewport
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.cell import Cell
from arrangements._geometry.sampling.hit_and_run import Path, hit_and_run_path

MAX_STEPS = 300
# A hexagon about the origin, which is then squeezed, and tilted by an exact rotation.
_NORMALS = np.array([(10, 3), (1, 10), (-5, 9), (-10, -2), (-2, -10), (5, -8)], dtype=object)
_OFFSETS = (8, 8, 8, 8, 8, 7)
_TILT = np.array([(84, 13), (-13, 84)], dtype=object) * Fraction(1, 85)
_START = _TILT[0] * Fraction(-6, 10)


def scene(state: State, dataset: Dataset, draft: bool) -> Scene:
    state.allow("thinness", "steps", "seed")
    thinness, steps = state.whole("thinness", 3, 100, 30), state.whole("steps", 0, MAX_STEPS, 50)
    arrangement, cell, paths = _walks(thinness, state.seed())
    frame, along = Viewport(), _TILT[0].astype(float)
    corners = cell.vertices @ along

    def walk(path: Path) -> Scene:
        places = (path.points @ along - corners.min()) / np.ptp(corners)
        return {
            "points": frame.points(path.points[: steps + 1]),
            "chords": frame.points(path.chords[:steps]),
            "places": places.round(4).tolist(),
            "stride": float(np.abs(np.diff(places[: steps + 1])).mean()) if steps else None,
        }

    return {
        "cell": frame.points(cell.vertices),
        "lines": frame.lines(arrangement),
        "steps": steps,
        "most_steps": MAX_STEPS,
        "walks": {name: walk(path) for name, path in paths.items()},
    }


@functools.lru_cache(maxsize=2)
def _walks(thinness: int, seed: int) -> tuple[Arrangement, Cell, dict[str, Path]]:
    arrangement = Arrangement(_NORMALS * np.array([1, thinness], dtype=object) @ _TILT, _OFFSETS)
    cell = arrangement.cell_at(_START)
    walk = functools.partial(hit_and_run_path, cell, MAX_STEPS, start=_START, rng=seed)
    return arrangement, cell, {"plain": walk(rounded=False), "rounded": walk(rounded=True)}
