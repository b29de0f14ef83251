"""Arithmetic for the measures, which run compiled on floats and as Python on Decimals.

So a formula holds no float constant, never divides one int by another, and takes the unit of
rounding as an argument.
"""

from typing import Any

from arrangements._arrays import Reals
from arrangements._kernels.compiler import inline, step


@inline
def square_of(value: Any) -> Any:
    """Where `**` would round differently in NumPy and in compiled code."""
    return value * value


@inline
def cube_of(value: Any) -> Any:
    return value * (value * value)


@inline
def squared_distance(first: Reals, second: Reals) -> Any:
    total = square_of(first[0] - second[0])
    for k in range(1, len(first)):
        total += square_of(first[k] - second[k])
    return total


@inline
def one_norm(vector: Reals) -> Any:
    total = abs(vector[0])
    for k in range(1, len(vector)):
        total += abs(vector[k])
    return total


@inline
def assign(target: Reals, source: Reals) -> None:
    """target[:] = source, which Numba is slow to compile."""
    for k in range(len(target)):
        target[k] = source[k]


@inline
def add_multiple(target: Reals, factor: Any, source: Reals) -> None:
    for k in range(len(target)):
        target[k] += factor * source[k]


@step
def invert(matrix: Reals, inverse: Reals) -> tuple[Any, Any]:
    """Invert a matrix, using it up, by Gauss and Jordan's method with partial pivoting.

    Returns the size of its determinant, and the largest row sum of the inverse's absolute values.
    """
    size = len(matrix)
    for i in range(size):
        for k in range(size):
            inverse[i, k] = 1 if i == k else 0
    determinant = abs(inverse[0, 0])
    for column in range(size):
        best = column
        for i in range(column + 1, size):
            best = i if abs(matrix[i, column]) > abs(matrix[best, column]) else best
        pivot = matrix[best, column]
        determinant *= abs(pivot)
        for k in range(size):
            matrix[best, k], matrix[column, k] = matrix[column, k], matrix[best, k] / pivot
            inverse[best, k], inverse[column, k] = inverse[column, k], inverse[best, k] / pivot
        for i in range(size):
            if i != column:
                factor = -matrix[i, column]
                add_multiple(matrix[i], factor, matrix[column])
                add_multiple(inverse[i], factor, inverse[column])
    norm = one_norm(inverse[0])
    for i in range(1, size):
        if not one_norm(inverse[i]) <= norm:  # so that a NaN is kept
            norm = one_norm(inverse[i])
    return determinant, norm


@inline
def value_at(rows: Reals, row: int, point: Reals) -> Any:
    total = rows[row, 0]
    for k in range(len(point)):
        total += rows[row, k + 1] * point[k]
    return total


@inline
def inner(first: Reals, second: Reals) -> Any:
    total = first[0] * second[0]
    for k in range(1, len(first)):
        total += first[k] * second[k]
    return total


@step
def project_out(residuals: Reals, squares: Reals, count: int, vector: Reals, mix: Reals) -> None:
    """Take from a vector its parts along `count` orthogonal ones, and note them in `mix`."""
    for earlier in range(count):
        mix[earlier] = 0
    for _ in range(2):  # twice is enough to restore orthogonality after cancellation
        for earlier in range(count):
            part = inner(vector, residuals[earlier]) / squares[earlier]
            mix[earlier] += part
            for k in range(len(vector)):
                vector[k] -= part * residuals[earlier, k]
