"""A row of measures for each region of the top k items, as CSV or as GeoJSON."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from arrangements._arrays import Floats
from arrangements._geometry.regions.diagram import TopRegions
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


def write_csv(path: PathLike, regions: TopRegions, axes: Sequence[str], progress: Progress) -> None:
    """`axes` names the coordinates."""
    write_rows(path, _records(regions, axes, progress), [*axes, *(regions.names or ())])


def write_geojson(
    path: PathLike, regions: TopRegions, axes: Sequence[str], progress: Progress
) -> None:
    """A feature for each region of a bounded window in the plane."""
    write_features(path, regions.polygons(), _records(regions, axes, progress))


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
        measures = size_columns(regions, progress)
        measures["share"] = regions.volumes / regions._volume()
    regions.compute("chebyshev_centers", progress=progress)
    measures["inradius"] = regions._get("inradii")
    return measures | center_columns(axes, regions.chebyshev_centers)
