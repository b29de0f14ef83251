"""A row of measures for each region of the top k items, as CSV or as GeoJSON."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress

from arrangements._arrays import Floats
from arrangements._geometry.regions.diagram import TopRegions
from arrangements._progress import Progress, reporting
from arrangements._storage.atomic import PathLike
from arrangements._tables.write_cells import GEOJSON_VERSION, Record, _feature
from arrangements._tables.write_csv import csv_lines, write_text
from arrangements.errors import LimitError


def write_csv(path: PathLike, regions: TopRegions, axes: Sequence[str], progress: Progress) -> None:
    """`axes` names the coordinates."""
    records = _records(regions, axes, progress)
    first = next(records)  # there is always a region
    rows = (list(record.values()) for record in itertools.chain([first], records))
    # The mark tells Excel that the names are in UTF-8.
    mark = [] if "".join([*axes, *(regions.names or ())]).isascii() else ["\ufeff"]
    write_text(path, itertools.chain(mark, csv_lines(itertools.chain([list(first)], rows))))


def write_geojson(
    path: PathLike, regions: TopRegions, axes: Sequence[str], progress: Progress
) -> None:
    """A feature for each region of a bounded window in the plane."""
    features = map(_feature, regions.polygons(), _records(regions, axes, progress))
    body = (f"{',' if index else ''}\n{feature}" for index, feature in enumerate(features))
    head = f'{{"type": "FeatureCollection", "version": {GEOJSON_VERSION}, "features": ['
    write_text(path, itertools.chain([head], body, ["\n]}\n"]))


def _records(regions: TopRegions, axes: Sequence[str], progress: Progress) -> Iterator[Record]:
    measures, names = _measures(regions, axes, progress), regions.names or range(len(regions.items))
    with reporting(progress, "Writing regions") as report:
        for index, top in enumerate(regions.tops):
            record: Record = {"region": index}
            record.update((f"item_{i}", names[item]) for i, item in enumerate(top.tolist(), 1))
            record.update((label, float(values[index])) for label, values in measures.items())
            yield record
            report(index / len(regions))


def _measures(regions: TopRegions, axes: Sequence[str], progress: Progress) -> dict[str, Floats]:
    measures: dict[str, Floats] = {}
    with suppress(LimitError):  # in many dimensions only the largest balls can be found
        regions.compute("diameters", "volumes", progress=progress)
        measures.update(diameter=regions.diameters, volume=regions.volumes)
        if regions.volume_errors.any():
            measures["volume_error"] = regions.volume_errors
        measures["share"] = regions.volumes / regions._volume()
    regions.compute("chebyshev_centers", progress=progress)
    measures["inradius"] = regions._get("inradii")
    if len(set(axes)) < len(axes):
        axes = [f"{name}_{axis}" for axis, name in enumerate(axes, 1)]
    measures.update(zip((f"center_{name}" for name in axes), regions.chebyshev_centers.T))
    return measures
