"""A row of measures for each cell, as CSV or as GeoJSON."""

import itertools
import json
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from arrangements._arrays import Floats
from arrangements._geometry.complex import CellComplex
from arrangements._progress import Progress, reporting
from arrangements._storage.atomic import PathLike
from arrangements._tables.write_csv import Field, csv_lines, write_text
from arrangements.errors import LimitError

GEOJSON_VERSION = 1
MAX_SIGNS = 10**9  # cells times rows, each a byte in memory

Record = dict[str, Field]


def write_csv(path: PathLike, cells: CellComplex, axes: Sequence[str], progress: Progress) -> None:
    """`axes` names the coordinates."""
    records = _records(cells, axes, progress)
    first = next(records)  # there is always a cell
    rows = (list(record.values()) for record in itertools.chain([first], records))
    # The mark tells Excel that the names are in UTF-8.
    names = "".join([*axes, *(cells.arrangement.names or ())])
    mark = [] if names.isascii() else ["\ufeff"]
    write_text(path, itertools.chain(mark, csv_lines(itertools.chain([list(first)], rows))))


def write_geojson(
    path: PathLike, cells: CellComplex, axes: Sequence[str], progress: Progress
) -> None:
    """A feature for each cell of a bounded window in the plane, in the plane's own coordinates."""
    features = map(_feature, cells.polygons(), _records(cells, axes, progress))
    body = (f"{',' if index else ''}\n{feature}" for index, feature in enumerate(features))
    head = f'{{"type": "FeatureCollection", "version": {GEOJSON_VERSION}, "features": ['
    write_text(path, itertools.chain([head], body, ["\n]}\n"]))


def _feature(polygon: Any, record: Record) -> str:
    ring = list(polygon.exterior.coords)  # anticlockwise, as GeoJSON asks
    geometry = {"type": "Polygon", "coordinates": [ring]} if ring else None
    properties = {
        key: None if isinstance(value, float) and not math.isfinite(value) else value
        for key, value in record.items()
    }
    return json.dumps({"type": "Feature", "geometry": geometry, "properties": properties})


def _records(cells: CellComplex, axes: Sequence[str], progress: Progress) -> Iterator[Record]:
    arrangement = cells.arrangement
    if len(cells) * len(arrangement) > MAX_SIGNS:
        raise LimitError(
            f"a table of {len(cells):,} cells and {len(arrangement):,} rows is past the limit of "
            f"{MAX_SIGNS:,} signs; save the cells as .npz, or take a smaller window"
        )
    measures = _measures(cells, axes, progress)
    with reporting(progress, "Writing cells") as report:
        for index, signs in enumerate(cells.signs):
            record: Record = {"cell": index}
            record.update((label, float(values[index])) for label, values in measures.items())
            if (ranking := arrangement._ranking(signs)) is None:
                record["signs"] = np.where(signs > 0, b"+", b"-").tobytes().decode()
            else:
                names = arrangement.names or range(len(ranking))
                record["ranking"] = " > ".join(str(names[item]) for item in ranking.tolist())
            yield record
            report(index / len(cells))


def _measures(cells: CellComplex, axes: Sequence[str], progress: Progress) -> dict[str, Floats]:
    measures: dict[str, Floats] = {}
    with suppress(LimitError):  # in many dimensions only the largest balls can be found
        cells.compute("diameters", "volumes", progress=progress)
        measures.update(diameter=cells.diameters, volume=cells.volumes)
        if cells.volume_errors.any():
            measures["volume_error"] = cells.volume_errors
    cells.compute("inradii", "signs", progress=progress)
    measures["inradius"] = cells.inradii
    if len(set(axes)) < len(axes):
        axes = [f"{name}_{axis}" for axis, name in enumerate(axes, 1)]
    measures.update(zip((f"center_{name}" for name in axes), cells.chebyshev_centers.T))
    return measures
