"""Items' features: from a user's table to principal components, and to positions on the map."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from arrangements._arrays import Floats
from arrangements._exact import numbers
from arrangements._learning.unfolding.panels import as_name
from arrangements._text import counted
from arrangements.errors import InputError, LimitError

MAX_FEATURES = 200  # that are independent; a round of fitting takes their cube


class Features(NamedTuple):
    """A table, with the labels of its rows and columns if it has any."""

    values: Floats
    names: tuple[str, ...] | None
    columns: tuple[str, ...] | None

    @staticmethod
    def read(table: Any) -> "Features":
        names = columns = None
        if hasattr(table, "exact_points"):  # from read_items; in the file's own units
            values, scaling = table.points, table._scaling
            if scaling:
                values = (
                    numbers.as_floats(scaling.origin) + numbers.as_floats(scaling.unit) * values
                )
            return Features(values, table.names, table.columns)
        if isinstance(table, Mapping):
            names, table = tuple(map(as_name, table)), list(table.values())
        elif hasattr(table, "columns") and hasattr(table, "index"):
            texts = [c for c in table.columns if all(isinstance(x, str) for x in table[c])]
            labelled = [c for c in table.columns if str(c).casefold() in ("name", "item")]
            if len(table) and labelled + texts:
                table = table.set_index((labelled + texts)[0])
            if table.index.name is not None or list(table.index) != list(range(len(table))):
                names = tuple(map(as_name, table.index))
            columns = tuple(map(str, table.columns))
        rows, width = numbers.real_matrix(table, "features")
        values = np.array([numbers.as_floats(row) for row in rows]).reshape(-1, width)
        return Features(values, names, columns)

    def of_items(self, names: Sequence[str], in_order: bool) -> "Features":
        """A row for each of these. Without names, rows go by position if the items have one."""
        if self.names is None:
            if not in_order:
                raise InputError(
                    "features has no names, so its rows cannot be matched with the items; give a "
                    "dict, a DataFrame with the names as its index, or what read_items gives"
                )
            if len(self.values) != len(names):
                given = counted(len(self.values), "row")
                raise InputError(f"features has {given}, but there are {len(names)} items")
            return self
        rows: dict[str, int] = {}
        for row, name in enumerate(self.names):
            if (
                self.values[rows.setdefault(name, row)] != self.values[row]
            ).any() and name in names:
                raise InputError(f"features has two rows called {name!r}; keep one")
        if missing := [name for name in names if name not in rows]:
            more = f", nor for {len(missing) - 1} more" if missing[1:] else ""
            raise InputError(f"features has no row for the item {missing[0]!r}{more}")
        return Features(self.values[[rows[name] for name in names]], tuple(names), self.columns)

    def _standardized(self) -> tuple[Floats, Floats, Floats]:
        """The values in standard deviations, with their means and those units."""
        if not np.abs(self.values).max() < 1e150:
            raise LimitError("features are past the limit of 1e150; rescale them")
        means = self.values.mean(axis=0)
        units = np.where(np.ptp(self.values, axis=0) > 1e-150, self.values.std(axis=0), np.inf)
        return (self.values - means) / units, means, units

    def components(self) -> Floats:
        """Orthogonal, centred columns whose rows have a mean square of 1."""
        left, sizes, _ = np.linalg.svd(self._standardized()[0], full_matrices=False)
        kept = sizes > 1e-7 * sizes[0]
        if not kept.any():
            raise InputError("features is the same for every item, so it cannot place them")
        if kept.sum() > MAX_FEATURES:
            raise LimitError(
                f"{kept.sum():,} independent features are past the limit of {MAX_FEATURES}; "
                "keep their leading principal components"
            )
        return left[:, kept] * sizes[kept] * np.sqrt(len(left)) / np.linalg.norm(sizes)

    def metric(self, positions: Floats) -> "Metric":
        standard, means, units = self._standardized()
        weights = np.linalg.lstsq(standard, positions, rcond=1e-7)[0] / units[:, None]
        return Metric(means, weights, self.columns)


class Metric(NamedTuple):
    """A position is (features − means)·weights."""

    means: Floats
    weights: Floats
    columns: tuple[str, ...] | None

    def place(self, table: Any) -> Floats:
        """Columns go by name where both tables have them, and else by position."""
        if hasattr(table, "to_frame") and self.columns and set(self.columns) <= set(table.index):
            table = table[list(self.columns)]  # one row of a DataFrame
        is_table = isinstance(table, Mapping) or hasattr(table, "columns")
        single = not is_table and numbers.as_objects(table, "features").ndim == 1
        single = single and not any(map(np.ndim, table))
        values, _, columns = Features.read([list(table)] if single else table)
        if columns and self.columns:
            if missing := [label for label in self.columns if label not in columns]:
                raise InputError(f"features has no column {missing[0]!r}, which the map needs")
            values = values[:, [columns.index(label) for label in self.columns]]
        if values.shape[1] != len(self.means):
            given = counted(values.shape[1], "column")
            raise InputError(f"features has {given}, but the map was fitted to {len(self.means)}")
        placed = self.of(values)
        return placed[0] if single else placed

    def of(self, values: Floats) -> Floats:
        """Not by BLAS, whose rounding may depend on the row: equal features get one position."""
        return np.sum((values - self.means)[:, :, None] * self.weights, axis=1)
