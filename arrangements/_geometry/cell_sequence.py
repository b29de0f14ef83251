"""Indexing, slicing and iterating over cells that are made on demand."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import overload

from arrangements._geometry.cell import Cell


class CellSequence(ABC):
    _noun = "cell"

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def _cell(self, number: int) -> Cell:
        """The number is in range, and not negative."""

    @overload
    def __getitem__(self, index: int) -> Cell: ...
    @overload
    def __getitem__(self, index: slice) -> list[Cell]: ...
    def __getitem__(self, index: int | slice) -> Cell | list[Cell]:
        if isinstance(index, slice):
            return [self._cell(number) for number in range(len(self))[index]]
        number = operator.index(index)
        if not -len(self) <= number < len(self):
            raise IndexError(f"there is no {self._noun} {number} among {len(self)}")
        return self._cell(number % len(self))

    def __iter__(self) -> Iterator[Cell]:
        return map(self._cell, range(len(self)))
