"""Sequential minimal optimization of the SVM's dual on a small dense block of the kernel matrix.

With beta = y * alpha, the dual is: minimize betaᵀ K beta / 2 - yᵀ beta, with sum(beta) = 0 and each beta
between 0 and its `limit`, y * C. The `residual` is y - K beta. At the optimum no row whose beta can rise has
a larger residual than one whose beta can fall; the largest such difference is the gap. Pairs are chosen by
the second-order rule of Fan, Chen and Lin (2005), "Working set selection using second order information for
training support vector machines".
"""

import numpy as np

from firstfit.arrays import Floats
from firstfit.solvers.compiled import compiled

LANES = 64
"""Blocks are padded to a multiple of this, so that the vectorized loops have no remainder."""
LARGEST_BLOCK = 2048
_INDEX = LARGEST_BLOCK - 1
_BARRED = np.float32(1e30)


@compiled
def _key(value: float, index: int) -> int:
    """An integer that orders like the float32 `value`, with `index` in its last bits.

    A maximum of integers vectorizes, where a search for the place of a maximum does not.
    """
    bits = np.float32(value).view(np.int32)
    return np.int32(((bits ^ ((bits >> 31) & 0x7FFFFFFF)) & ~_INDEX) | index)


@compiled
def _moved(beta: float, step: float, limit: float) -> float:
    """beta + step, exactly on a bound if only rounding keeps it off: a free row would fix the intercept."""
    beta += step
    if abs(beta - limit) <= 1e-11 * abs(limit):
        return limit
    return 0.0 if abs(beta) <= 1e-11 * abs(step) else beta


@compiled
def optimize_block(
    block: Floats, residual: Floats, beta: Floats, limit: Floats, gap: float, most: int
) -> int:
    """Change `beta` until the gap is below `gap`, in at most `most` steps, and return their count.

    `block` and `residual` are float32, padded with zeros, and the residuals lie around 0.
    """
    size = len(residual)
    diagonal = np.zeros(size, np.float32)
    no_rise, no_fall = np.empty(size, np.float32), np.empty(size, np.float32)
    for k in range(size):
        no_rise[k] = no_fall[k] = _BARRED
    for k in range(len(beta)):
        diagonal[k] = block[k, k] * np.float32(1 + 2e-7) + np.float32(1e-20)  # Keeps curvatures positive.
        no_rise[k] = 0 if beta[k] < max(limit[k], 0.0) else _BARRED
        no_fall[k] = 0 if beta[k] > min(limit[k], 0.0) else _BARRED

    i, j, change = 0, 0, np.float32(0)
    for steps in range(most):
        best = np.int32(-(2**31))
        for k in range(size):
            residual[k] -= change * (block[i, k] - block[j, k])
            best = max(best, _key(residual[k] - no_rise[k], k))
        i = best & _INDEX
        top, own = residual[i] - no_rise[i], diagonal[i]

        best, widest = np.int32(0), np.int32(0)
        for k in range(size):
            slope = top - residual[k] - no_fall[k]
            slope = slope if slope > 0 else np.float32(0)
            gain = slope * slope / abs(own + diagonal[k] - np.float32(2) * block[i, k])
            best = max(best, np.int32((np.float32(gain).view(np.int32) & ~_INDEX) | k))
            widest = max(widest, np.float32(slope).view(np.int32))
        j = best & _INDEX
        if np.int32(widest).view(np.float32) < gap or best <= _INDEX or j >= len(beta):
            return steps

        step = (top - residual[j]) / abs(own + diagonal[j] - 2.0 * block[i, j])
        step = min(step, min(max(limit[i], 0.0) - beta[i], beta[j] - min(limit[j], 0.0)))
        beta[i], beta[j] = _moved(beta[i], step, limit[i]), _moved(beta[j], -step, limit[j])
        for k in (i, j):
            no_rise[k] = 0 if beta[k] < max(limit[k], 0.0) else _BARRED
            no_fall[k] = 0 if beta[k] > min(limit[k], 0.0) else _BARRED
        change = np.float32(step)
    return most
