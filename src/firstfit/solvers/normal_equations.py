"""Solving (penalty + design diag(weight) designᵀ) change = vector, as each interior-point step must.

The `design` is (size, rows), and the penalty is 1 on the diagonal but for its last entry, the intercept's.
The sums are written out because that measured two to four times quicker than a product by OpenBLAS.
"""

import numpy as np

from firstfit.arrays import Floats
from firstfit.solvers.compiled import compiled

_BLOCK_ROWS = 256
_LANES = 16


@compiled
def _add_products(scaled: Floats, width: int, normal: Floats) -> None:
    """Add scaled scaledᵀ to the upper triangle, eight sums to a pass so that they stay in registers."""
    for i in range(0, len(scaled), 4):
        for j in range(i, len(scaled), 2):
            a0 = a1 = b0 = b1 = c0 = c1 = d0 = d1 = 0.0
            for k in range(width):
                a, b, c, d = scaled[i, k], scaled[i + 1, k], scaled[i + 2, k], scaled[i + 3, k]
                first, second = scaled[j, k], scaled[j + 1, k]
                a0, b0, c0, d0 = a0 + a * first, b0 + b * first, c0 + c * first, d0 + d * first
                a1, b1, c1, d1 = a1 + a * second, b1 + b * second, c1 + c * second, d1 + d * second
            for row, (left, right) in enumerate(((a0, a1), (b0, b1), (c0, c1), (d0, d1))):
                normal[i + row, j] += left
                normal[i + row, j + 1] += right


@compiled
def _cholesky(normal: Floats, size: int) -> None:
    """Turn the upper triangle into U with Uᵀ U equal to it, and U's diagonal inverted."""
    width = np.uint64(len(normal))
    for i in range(size):
        own, start, grouped = normal[i, i], np.uint64(i // 8 * 8), i // 4 * 4
        for k in range(0, grouped, 4):
            a, b, c, d = normal[k, i], normal[k + 1, i], normal[k + 2, i], normal[k + 3, i]
            for j in range(start, width):
                normal[i, j] -= a * normal[k, j] + b * normal[k + 1, j] + c * normal[k + 2, j] + d * normal[k + 3, j]
        for k in range(grouped, i):
            a = normal[k, i]
            for j in range(start, width):
                normal[i, j] -= a * normal[k, j]
        # A pivot lost to rounding freezes its direction for this step.
        inverse = 1 / np.sqrt(normal[i, i]) if normal[i, i] > 1e-15 * own else 0.0
        for j in range(start, width):
            normal[i, j] *= inverse if j > i else 0.0
        normal[i, i] = inverse


@compiled
def normal_factor(design: Floats, weight: Floats) -> Floats:
    """What `solve_normal` takes."""
    size, rows = design.shape
    padded = (size + 3) // 4 * 4
    normal = np.zeros((padded, padded))
    scaled, roots = np.empty((padded, _BLOCK_ROWS + 8)), np.empty(_BLOCK_ROWS)
    for start in range(0, rows, _BLOCK_ROWS):
        count = min(_BLOCK_ROWS, rows - start)
        width = (count + _LANES - 1) // _LANES * _LANES
        for k in range(count):
            roots[k] = np.sqrt(weight[np.uint64(start + k)])
        for j in range(padded):
            filled = count if j < size else 0
            for k in range(filled):
                scaled[j, k] = roots[k] * design[j, np.uint64(start + k)]
            for k in range(np.uint64(filled), np.uint64(width)):
                scaled[j, k] = 0.0
        _add_products(scaled, width, normal)
    for j in range(size - 1):
        normal[j, j] += 1
    _cholesky(normal, size)
    return normal


@compiled
def solve_normal(factor: Floats, vector: Floats) -> None:
    """Replace `vector` by the change."""
    size = np.uint64(len(vector))
    for i in range(len(vector)):
        vector[i] *= factor[i, i]
        known = vector[i]
        for k in range(np.uint64(i + 1), size):
            vector[k] -= factor[i, k] * known
    for i in range(len(vector) - 1, -1, -1):
        total = 0.0
        for k in range(np.uint64(i + 1), size):
            total += factor[i, k] * vector[k]
        vector[i] = (vector[i] - total) * factor[i, i]
