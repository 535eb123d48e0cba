"""Sequential minimal optimization of the SVM's dual on a small dense block of the kernel matrix.

With beta = y * alpha, the dual is: minimize betaᵀ K beta / 2 - yᵀ beta, with sum(beta) = 0 and each beta
between 0 and its `limit`, y * C. The `residual` is y - K beta. At the optimum no row whose beta can rise has
a larger residual than one whose beta can fall; the largest such difference is the gap. Pairs are chosen by
the second-order rule of Fan, Chen and Lin (2005), "Working set selection using second order information for
training support vector machines". At large C the steps zigzag along a flat valley, so every so often a line
search extends their recent net movement, as in the method of parallel tangents.
"""

import numpy as np

from firstfit.arrays import Floats
from firstfit.solvers.compiled import compiled

LANES = 64
"""Blocks are padded to a multiple of this, so that the vectorized loops have no remainder."""
LARGEST_BLOCK = 1024
_INDEX = LARGEST_BLOCK - 1
_BARRED = np.float32(1e30)
_STRETCHES = 150
_HISTORY = 4
_MOST_MAGNIFICATION = 1e4


@compiled
def _key(value: float, index: int) -> np.int32:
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
def _take_steps(
    block: Floats, diagonal: Floats, residual: Floats, beta: Floats, limit: Floats, gap: float, most: int
) -> int:
    """Step until the gap is below `gap`, at most `most` times, and return the count."""
    size = len(residual)
    no_rise, no_fall = np.empty(size, np.float32), np.empty(size, np.float32)
    for k in range(len(beta)):
        no_rise[k] = 0 if beta[k] < max(limit[k], 0.0) else _BARRED
        no_fall[k] = 0 if beta[k] > min(limit[k], 0.0) else _BARRED
    for k in range(len(beta), size):
        no_rise[k] = no_fall[k] = _BARRED

    i, j, change = np.int32(0), np.int32(0), np.float32(0)
    for steps in range(most + 1):
        best = np.int32(-(2**31))
        for k in range(size):
            residual[k] -= change * (block[i, k] - block[j, k])
            best = max(best, _key(residual[k] - no_rise[k], k))
        i = np.int32(best & _INDEX)
        if steps == most or no_rise[i]:
            return steps
        top, own = residual[i], diagonal[i]

        best, widest = np.int32(0), np.int32(0)
        for k in range(size):
            slope = top - residual[k] - no_fall[k]
            slope = slope if slope > 0 else np.float32(0)
            gain = slope * slope / abs(own + diagonal[k] - np.float32(2) * block[i, k])
            best = max(best, np.int32((np.float32(gain).view(np.int32) & ~_INDEX) | k))
            widest = max(widest, np.float32(slope).view(np.int32))
        j = np.int32(best & _INDEX)
        if np.int32(widest).view(np.float32) < gap or best <= _INDEX or no_fall[j]:
            return steps

        step = (top - residual[j]) / abs(own + diagonal[j] - 2.0 * block[i, j])
        step = min(step, min(max(limit[i], 0.0) - beta[i], beta[j] - min(limit[j], 0.0)))
        beta[i], beta[j] = _moved(beta[i], step, limit[i]), _moved(beta[j], -step, limit[j])
        for row in (i, j):
            no_rise[row] = 0 if beta[row] < max(limit[row], 0.0) else _BARRED
            no_fall[row] = 0 if beta[row] > min(limit[row], 0.0) else _BARRED
        change = np.float32(step)
    return most


@compiled
def _line_search(
    residual: Floats, beta: Floats, limit: Floats, past_residual: Floats, past_beta: Floats
) -> tuple[float, float]:
    """How far to extend the movement since a past point, as a multiple of it, and the gain."""
    slope, curvature, steepest = 0.0, 0.0, np.int64(0)
    for k in range(len(beta)):
        movement = beta[k] - past_beta[k]
        slope += movement * residual[k]
        curvature += movement * (past_residual[k] - residual[k])
        room = max(limit[k], 0.0) - beta[k] if movement > 0 else beta[k] - min(limit[k], 0.0)
        steepest = max(steepest, np.float64(abs(movement) / (room + 1e-100)).view(np.int64))
    if not (slope > 0 and curvature > 0):
        return 0.0, 0.0
    length = min(1 / np.int64(steepest).view(np.float64), min(slope / curvature, 1e3))
    return length, length * (slope - length * curvature / 2)


@compiled
def optimize_block(block: Floats, residual: Floats, beta: Floats, limit: Floats, gap: float) -> int:
    """Change `beta` until the gap is below `gap`, in a bounded number of steps, and return their count.

    `block` and `residual` are float32, padded with zeros, and the residuals lie around 0.
    """
    count, stretch = len(beta), len(residual) // 5
    diagonal = np.zeros(len(residual), np.float32)
    for k in range(count):
        diagonal[k] = block[k, k] * np.float32(1 + 2e-7) + np.float32(1e-20)  # Keeps curvatures positive.
    betas, residuals = np.empty((_HISTORY, count)), np.empty((_HISTORY, count), np.float32)
    # Extending a movement magnifies its rounding errors too. Past a bound, the history starts afresh.
    errors, error, known, steps = np.zeros(_HISTORY), 0.0, 0, 0
    for _ in range(_STRETCHES):
        for k in range(count):
            betas[known % _HISTORY, k], residuals[known % _HISTORY, k] = beta[k], residual[k]
        errors[known % _HISTORY] = error
        known, error = known + 1, error + 1
        taken = _take_steps(block, diagonal, residual, beta, limit, gap, stretch)
        steps += taken
        if taken < stretch:
            break
        best, best_length, best_gain = 0, 0.0, 0.0
        for past in range(min(known, _HISTORY)):
            length, gain = _line_search(residual, beta, limit, residuals[past], betas[past])
            if gain > best_gain and length > 1e-3:
                best, best_length, best_gain = past, length, gain
        if best_gain > 0:
            for k in range(count):
                beta[k] = _moved(beta[k], best_length * (beta[k] - betas[best, k]), limit[k])
                residual[k] += best_length * (residual[k] - residuals[best, k])
            error += best_length * (error - errors[best])
        if error > _MOST_MAGNIFICATION:
            known, error = 0, 0.0
    return steps
