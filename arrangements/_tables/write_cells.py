"""A row of measures for each cell, as CSV or as GeoJSON."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from arrangements._arrays import Floats
from arrangements._geometry.complex import CellComplex
from arrangements._progress import Progress, reporting
from arrangements._storage.atomic import PathLike
from arrangements._tables.write_records import (
    Record,
    center_columns,
    size_columns,
    write_features,
    write_rows,
)
from arrangements.errors import LimitError

MAX_SIGNS = 10**9  # cells times rows, each a byte in memory


def write_csv(path: PathLike, cells: CellComplex, axes: Sequence[str], progress: Progress) -> None:
    """`axes` names the coordinates."""
    write_rows(path, _records(cells, axes, progress), [*axes, *(cells.arrangement.names or ())])


def write_geojson(
    path: PathLike, cells: CellComplex, axes: Sequence[str], progress: Progress
) -> None:
    """A feature for each cell of a bounded window in the plane, in the plane's own coordinates."""
    write_features(path, cells.polygons(), _records(cells, axes, progress))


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
        measures = size_columns(cells, progress)
    cells.compute("inradii", "signs", progress=progress)
    measures["inradius"] = cells.inradii
    return measures | center_columns(axes, cells.chebyshev_centers)
