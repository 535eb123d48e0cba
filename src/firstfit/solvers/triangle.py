"""Symmetric matrices kept as panels of their lower triangle, in half the memory, and their Cholesky factors.

Everything is a NumPy product, so other threads run meanwhile.
"""

from collections.abc import Iterator
from itertools import accumulate

import numpy as np
from numpy.typing import DTypeLike

from firstfit.arrays import Floats
from firstfit.solvers.kernels import blocks


class Triangle:
    """Each panel holds some rows, up to the end of their square on the diagonal."""

    def __init__(self, size: int, dtype: DTypeLike) -> None:
        self.size, self.dtype = size, np.dtype(dtype)
        spans = list(blocks(size, 128 if size < 6000 else 256))
        ends = [0, *accumulate((rows.stop - rows.start) * rows.stop for rows in spans)]
        cells = np.empty(ends[-1], dtype)
        self._panels = [
            (rows, cells[start:end].reshape(-1, rows.stop))
            for rows, start, end in zip(spans, ends[:-1], ends[1:], strict=True)
        ]

    def __iter__(self) -> Iterator[tuple[slice, Floats]]:
        return iter(self._panels)

    def times(self, vector: Floats) -> Floats:
        product = np.empty(self.size)
        for rows, panel in self:
            product[rows] = panel @ vector[: rows.stop]
            product[: rows.start] += vector[rows] @ panel[:, : rows.start]
        return product

    def factor(self, matrix: "Triangle", shifts: Floats) -> None:
        """Become the Cholesky factor of `matrix` + diag(`shifts`), with its diagonal squares inverted.

        Raises LinAlgError if rounding leaves the sum indefinite.
        """
        for index, ((rows, panel), (_, source)) in enumerate(zip(self, matrix, strict=True)):
            # Adding a speck to every entry keeps their products from becoming subnormal, which is slow.
            np.add(source, 1e-15 * shifts.min(), out=panel, casting="same_kind")
            for columns, earlier in self._panels[:index]:
                done = slice(columns.start)
                rest = panel[:, columns] - panel[:, done] @ earlier[:, done].T
                np.matmul(rest, earlier[:, columns].T, out=panel[:, columns])
            done = slice(rows.start)
            square = panel[:, rows] + np.diag(shifts[rows]) - panel[:, done] @ panel[:, done].T
            panel[:, rows] = inverse_factor(square)

    def solve(self, vector: Floats) -> Floats:
        """After `factor`: the product of the matrix's inverse with `vector`."""
        solution = vector.astype(self.dtype)
        for rows, panel in self:
            solution[rows] = panel[:, rows] @ (solution[rows] - panel[:, : rows.start] @ solution[: rows.start])
        for rows, panel in reversed(self._panels):
            solution[rows] = solution[rows] @ panel[:, rows]
            solution[: rows.start] -= solution[rows] @ panel[:, : rows.start]
        return solution


def inverse_factor(square: Floats) -> Floats:
    """The inverse of the lower Cholesky factor."""
    return _invert_lower(np.linalg.cholesky(square))


def _invert_lower(lower: Floats) -> Floats:
    """By halves, since NumPy's own inverse does not profit from a triangle."""
    if len(lower) <= 32:
        return np.linalg.inv(lower.T).T
    half = len(lower) // 2
    first, second = _invert_lower(lower[:half, :half]), _invert_lower(lower[half:, half:])
    lower[half:, :half] = -second @ lower[half:, :half] @ first
    lower[:half, :half], lower[half:, half:] = first, second
    return lower
