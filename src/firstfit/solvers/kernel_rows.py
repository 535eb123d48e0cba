"""Rows of a kernel matrix: computed in float64 when first needed, and kept in float32 in a bounded cache.

A row has the same bits whenever it is computed, so the cache's size changes no result.
"""

from typing import NamedTuple

import numpy as np

from firstfit.arrays import Floats, Ints
from firstfit.solvers.compiled import compiled
from firstfit.solvers.kernels import Kernel, blocks
from firstfit.solvers.svm_problem import PRECOMPUTED_ROWS, WHOLE_ROWS

# Products are always taken for this many rows, a multiple of the tile sizes that BLAS libraries use.
BATCH = 24
_TILE = 512


class KernelMatrix(NamedTuple):
    """What is needed to compute any entry."""

    left: Floats
    """(rows, width): `Kernel.left`, or all the products already if `right` is empty."""
    right: Floats
    """(tiles, width, _TILE): `Kernel.right`, transposed tile by tile."""
    sparse: bool
    """Whether it pays to skip the zeros in `left`."""
    gamma: float
    coef0: float
    degree: int
    """0 for the radial kernel."""
    diagonal: Floats


def operands(kernel: Kernel, x: Floats) -> tuple[Floats, Floats, bool]:
    """`KernelMatrix.left`, `right` and `sparse`, which serve every kernel of this kind."""
    rows, columns = x.shape
    if rows <= max(columns, WHOLE_ROWS):
        return _all_products(kernel, x), np.empty((0, 0, 0)), False
    # Measured from its median, a column that mostly holds one value is mostly 0.
    sample = x[:63]
    origin = np.partition(sample, len(sample) // 2, axis=0)[len(sample) // 2]
    sparse = bool(np.count_nonzero(sample != origin) / len(sample) < max(24, columns / 2))
    if not sparse and columns >= 100 and rows <= PRECOMPUTED_ROWS:
        return _all_products(kernel, x), np.empty((0, 0, 0)), False
    if kernel.kind == "rbf":
        left, right = kernel.left(x, origin), kernel.right(x, origin)
    else:
        left, right = np.column_stack([x - origin, np.ones(rows)]), np.column_stack([x, x @ origin])
    tiles = np.zeros((-(-rows // _TILE), right.shape[1], _TILE))
    for tile, some in zip(tiles, blocks(rows, _TILE), strict=True):
        tile[:, : some.stop - some.start] = right[some].T
    return left, tiles, sparse


def _all_products(kernel: Kernel, x: Floats) -> Floats:
    """With many columns the products cost most, so they are taken once for all kernels if they fit."""
    if kernel.kind != "rbf":
        return x @ x.T
    centred = x - kernel.origin(x)
    products = centred @ centred.T
    _to_distances(products, products.diagonal().copy())
    return products


@compiled
def _to_distances(products: Floats, squares: Floats) -> None:
    """From x·y to -|x - y|²."""
    for i in range(len(squares)):
        own = squares[i]
        for j in range(len(squares)):
            products[i, j] = 2 * products[i, j] - (own + squares[j])


class RowCache(NamedTuple):
    values: Floats
    """(slots, rows), float32."""
    slot_of: Ints
    """-1 for a row that is not held."""
    row_in: Ints
    last_used: Ints
    """For each slot, then the clock, then the count of slots filled."""


@compiled
def empty_cache(buffer: Floats, rows: int) -> RowCache:
    slots = min(rows + BATCH, len(buffer) // rows) // 4 * 4
    values = buffer[: slots * rows].reshape(slots, rows)
    slot_of = np.empty(rows, np.int64)
    for row in range(rows):
        slot_of[row] = -1
    return RowCache(values, slot_of, np.empty(slots, np.int64), np.zeros(slots + 2, np.int64))


def cache_buffer(rows: int, memory_mb: float) -> Floats:
    """Memory for one cache after another, since touching fresh pages costs as much as filling them."""
    slots = min(rows + BATCH, max(BATCH, int(memory_mb * 2**20) // (4 * rows)))
    return np.empty(slots * rows, np.float32)


@compiled
def submatrix(matrix: KernelMatrix, rows: Ints) -> KernelMatrix:
    """K[rows, rows], for a matrix whose products are not precomputed."""
    width = matrix.left.shape[1]
    left, diagonal = np.empty((len(rows), width)), np.empty(len(rows))
    right = np.zeros((-(-len(rows) // _TILE), width, _TILE))
    for i in range(len(rows)):
        diagonal[i] = matrix.diagonal[rows[i]]
        for j in range(width):
            left[i, j] = matrix.left[rows[i], j]
            right[i // _TILE, j, i % _TILE] = matrix.right[rows[i] // _TILE, j, rows[i] % _TILE]
    return KernelMatrix(left, right, matrix.sparse, matrix.gamma, matrix.coef0, matrix.degree, diagonal)


@compiled
def _exponential(power: float) -> float:
    """exp for powers up to 0, to 1e-14 relative. Unlike the C library's, it vectorizes."""
    power = max(power, -60.0)  # Smaller values would be slow subnormal numbers in float32 products.
    twos = np.floor(power * 1.4426950408889634 + 0.5)
    t = power - twos * 0.6931471805599453
    series = 1 / 40320 + t * (1 / 362880 + t * (1 / 3628800 + t * (1 / 39916800)))
    series = 1 / 24 + t * (1 / 120 + t * (1 / 720 + t * (1 / 5040 + t * series)))
    series = 1 + t * (1 + t * (1 / 2 + t * (1 / 6 + t * series)))
    return series * np.int64((np.int64(np.int32(twos)) + 1023) << 52).view(np.float64)


@compiled
def _finish(values: Floats, gamma: float, coef0: float, degree: int) -> None:
    if degree == 0:
        for j in range(len(values)):
            values[j] = _exponential(gamma * values[j])
        return
    for j in range(len(values)):
        values[j] = gamma * values[j] + coef0
    if degree <= 3:
        for j in range(len(values)):
            base = values[j]
            values[j] = base * (base if degree > 1 else 1.0) * (base if degree > 2 else 1.0)
    else:
        for j in range(len(values)):
            values[j] **= degree


@compiled
def _sparse_products(left: Floats, right: Floats, products: Floats, places: Ints) -> None:
    """left @ right, from the entries of `left` that are not 0, four to a pass."""
    count = 0
    for k in range(len(left)):
        places[count] = k
        count += left[k] != 0
    for j in range(len(products)):
        products[j] = 0
    for first in range(0, count, 4):
        a, b = places[first], places[min(first + 1, count - 1)]
        c, d = places[min(first + 2, count - 1)], places[min(first + 3, count - 1)]
        p, q = left[a], left[b] * (first + 1 < count)
        r, s = left[c] * (first + 2 < count), left[d] * (first + 3 < count)
        for j in range(len(products)):
            products[j] += p * right[a, j] + q * right[b, j] + r * right[c, j] + s * right[d, j]


@compiled
def _evaluate(matrix: KernelMatrix, rows: Ints, start: int, batch: Floats, tile: Floats) -> int:
    """Fill `tile` with the entries of up to BATCH rows from column `start` on, and return its width."""
    width = min(_TILE, len(matrix.left) - start)
    if matrix.sparse:
        places = np.empty(batch.shape[1], np.int64)
        for i in range(len(rows)):
            _sparse_products(matrix.left[rows[i]], matrix.right[start // _TILE], tile[i, :width], places)
    elif len(matrix.right):
        for i in range(len(rows) if start == 0 else 0):
            for j in range(batch.shape[1]):
                batch[i, j] = matrix.left[rows[i], j]
        np.dot(batch, matrix.right[start // _TILE], tile)
    else:
        for i in range(len(rows)):
            products = matrix.left[rows[i], start:]
            for j in range(width):
                tile[i, j] = products[j]
    for i in range(len(rows)):
        _finish(tile[i, :width], matrix.gamma, matrix.coef0, matrix.degree)
    return width


@compiled
def exact_sums(matrix: KernelMatrix, rows: Ints, beta: Floats) -> Floats:
    """K[rows] @ beta in float64."""
    sums = np.zeros(len(rows))
    batch, tile = np.zeros((BATCH, matrix.right.shape[1])), np.empty((BATCH, _TILE))
    for first in range(0, len(rows), BATCH):
        some = rows[first : first + BATCH]
        for start in range(0, len(beta), _TILE):
            width, weights = _evaluate(matrix, some, start, batch, tile), beta[start:]
            for i in range(len(some)):
                total = 0.0
                for j in range(width):
                    total += tile[i, j] * weights[j]
                sums[first + i] += total
    return sums


@compiled
def full_cache(matrix: KernelMatrix, buffer: Floats, lanes: int) -> RowCache:
    """Every row in order, from precomputed products, and padded with zeros to a multiple of `lanes`."""
    rows = len(matrix.left)
    padded = (rows + lanes - 1) // lanes * lanes
    values, row = buffer[: rows * padded].reshape(rows, padded), np.zeros(padded)
    for i in range(rows):
        for j in range(padded):
            row[j] = matrix.left[i, j] if j < rows else 0.0
        _finish(row, matrix.gamma, matrix.coef0, matrix.degree)
        for j in range(padded):
            values[i, j] = row[j] if j < rows else 0.0
    return RowCache(values, np.arange(rows), np.arange(rows), np.zeros(rows + 2, np.int64))


@compiled
def _oldest_slot(cache: RowCache, after: int) -> int:
    """The least recently used of the next few slots that the current request does not need."""
    slots = len(cache.values)
    best, seen, slot = -1, 0, after
    for _ in range(slots):
        slot = slot + 1 if slot + 1 < slots else 0
        if cache.last_used[slot] < cache.last_used[slots]:
            if best < 0 or cache.last_used[slot] < cache.last_used[best]:
                best = slot
            seen += 1
            if seen == 64:
                break
    return best


@compiled
def load(matrix: KernelMatrix, cache: RowCache, rows: Ints) -> None:
    """Bring `rows`, no more than there are slots, into the cache."""
    slots = len(cache.values)
    cache.last_used[slots] += 1
    missing, count = np.empty(len(rows), np.int64), 0
    for row in rows:
        if cache.slot_of[row] >= 0:
            cache.last_used[cache.slot_of[row]] = cache.last_used[slots]
        else:
            missing[count] = row
            count += 1
    if count == 0:
        return
    for row in missing[:count]:
        slot = cache.last_used[slots + 1]
        cache.last_used[slots + 1] += 1
        if slot >= slots:
            slot = _oldest_slot(cache, slot * 61 % slots)
            cache.slot_of[cache.row_in[slot]] = -1
        cache.slot_of[row], cache.row_in[slot], cache.last_used[slot] = slot, row, cache.last_used[slots]
    batch, tile = np.zeros((BATCH, matrix.right.shape[1])), np.empty((BATCH, _TILE))
    for first in range(0, count, BATCH):
        some = missing[first : min(first + BATCH, count)]
        for start in range(0, len(matrix.left), _TILE):
            width = _evaluate(matrix, some, start, batch, tile)
            for i in range(len(some)):
                stored = cache.values[cache.slot_of[some[i]], start:]
                for j in range(width):
                    stored[j] = tile[i, j]


@compiled
def gather(matrix: KernelMatrix, cache: RowCache, rows: Ints, block: Floats) -> None:
    """Copy K[rows, rows] into the corner of `block`."""
    for first in range(0, len(rows), len(cache.values)):
        some = rows[first : first + len(cache.values)]
        load(matrix, cache, some)
        for i in range(len(some)):
            source, target = cache.values[cache.slot_of[some[i]]], block[first + i]
            for j in range(len(rows)):
                target[j] = source[np.uint64(rows[j])]


@compiled
def subtract_rows(matrix: KernelMatrix, cache: RowCache, rows: Ints, steps: Floats, total: Floats) -> None:
    """total -= steps @ K[rows], four rows to a pass."""
    for first in range(0, len(rows), len(cache.values)):
        some = rows[first : first + len(cache.values)]
        load(matrix, cache, some)
        last = len(some) - 1
        for i in range(0, len(some), 4):
            a = cache.values[cache.slot_of[some[i]]]
            b = cache.values[cache.slot_of[some[min(i + 1, last)]]]
            c = cache.values[cache.slot_of[some[min(i + 2, last)]]]
            d = cache.values[cache.slot_of[some[min(i + 3, last)]]]
            p = steps[first + i]
            q = steps[first + i + 1] if i + 1 <= last else 0.0
            r = steps[first + i + 2] if i + 2 <= last else 0.0
            s = steps[first + i + 3] if i + 3 <= last else 0.0
            for j in range(len(total)):
                total[j] -= p * a[j] + q * b[j] + r * c[j] + s * d[j]
