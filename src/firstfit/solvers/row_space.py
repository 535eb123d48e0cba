"""Centring a table and finding its rank, in a way that the columns' units and offsets do not disturb."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from firstfit.arrays import Array, Floats

BLOCK_CELLS = 2**16
RANK_TOLERANCE = 1e-10
"""Singular values below this share of a column's own length are rounding."""
GRAM_CONDITION = 1e9
"""Up to this condition number, a Gram matrix still gives seven digits."""


def row_blocks(rows: int, columns: int) -> Iterator[slice]:
    """Blocks that stay in cache, but are tall enough to pay for updating a square matrix."""
    step = max(BLOCK_CELLS // max(columns, 1), 4 * columns)
    return (slice(start, start + step) for start in range(0, rows, step))


def weighted_mean(x: Array, weights: Floats) -> Floats:
    """Measured from the first row, so that a constant column's mean is exact."""
    first = x[0].astype(np.float64)
    total = sum(weights[rows] @ (x[rows] - first) for rows in row_blocks(*x.shape))
    return first + total / weights.sum()


def upper_triangle(matrix: Floats) -> Floats:
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def triangular_factor(blocks: Iterable[Floats]) -> Floats:
    """R of the QR factorization of the stacked blocks, holding one block at a time."""
    remaining = iter(blocks)
    factor = next(remaining)
    for block in remaining:
        factor = upper_triangle(np.vstack([factor, block]))
    return upper_triangle(factor) if len(factor) > factor.shape[1] else factor


@dataclass(frozen=True)
class RowSpace:
    """A matrix as left @ core @ basis.T, with orthonormal `left` and `basis` and an invertible `core`."""

    left: Floats
    core: Floats
    basis: Floats


def row_space(centred: Floats, offsets: Floats) -> RowSpace:
    """Factor centred rows, or their R. `offsets` are the lengths that centring took from the columns."""
    # An offset leaves rounding in proportion to itself, which must not pass for a direction.
    lengths = np.linalg.norm(centred, axis=0) + 1e-5 * np.abs(offsets)
    lengths[lengths == 0] = 1
    right, values, left = np.linalg.svd((centred / lengths).T, full_matrices=False)
    rank = int(np.count_nonzero(values > RANK_TOLERANCE))
    spanning = right[:, :rank] * values[:rank] * lengths[:, None]
    if rank == len(lengths):
        return RowSpace(left[:rank].T, spanning.T, np.eye(rank))
    # Householder's QR keeps the digits of short rows if the long ones come first.
    order = np.argsort(-lengths)
    basis, triangle = np.linalg.qr(spanning[order])
    return RowSpace(left[:rank].T, triangle.T, basis[np.argsort(order)])
