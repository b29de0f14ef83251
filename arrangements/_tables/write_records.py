"""A record for each cell or region, as a row of CSV or as a feature of GeoJSON."""

import itertools
import json
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from arrangements._arrays import Floats
from arrangements._progress import Progress
from arrangements._storage.atomic import PathLike
from arrangements._tables.write_csv import Field, csv_lines, write_text

if TYPE_CHECKING:
    from arrangements._geometry.complex import CellComplex
    from arrangements._geometry.regions.diagram import TopRegions

GEOJSON_VERSION = 1

Record = dict[str, Field]


def write_rows(path: PathLike, records: Iterator[Record], names: Iterable[str]) -> None:
    """There must be a record. `names` are all the texts that came from the user."""
    first = next(records)
    rows = (list(record.values()) for record in itertools.chain([first], records))
    # The mark tells Excel that the names are in UTF-8.
    mark = [] if "".join(names).isascii() else ["\ufeff"]
    write_text(path, itertools.chain(mark, csv_lines(itertools.chain([list(first)], rows))))


def write_features(path: PathLike, polygons: Iterable[Any], records: Iterator[Record]) -> None:
    """Bounded polygons, in the plane's own coordinates."""
    features = map(_feature, polygons, records)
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


def size_columns(cells: "CellComplex | TopRegions", progress: Progress) -> dict[str, Floats]:
    cells.compute("diameters", "volumes", progress=progress)
    columns = {"diameter": cells.diameters, "volume": cells.volumes}
    if cells.volume_errors.any():
        columns["volume_error"] = cells.volume_errors
    return columns


def center_columns(axes: Sequence[str], centers: Floats) -> dict[str, Floats]:
    if len(set(axes)) < len(axes):
        axes = [f"{name}_{axis}" for axis, name in enumerate(axes, 1)]
    return dict(zip((f"center_{name}" for name in axes), centers.T))
