"""The SVM's dual for a rising sequence of C, each starting from the solution for the last.

`rows_memory` is for the cache of kernel rows, `buffer` for a block of the kernel matrix, and `spare` for the cache
of the active rows. `spread` holds one number: the largest sqrt(sum(beta² K[k, k])) so far. Residuals keep the
rounding of that beta even when a later one is far smaller.
"""

import numpy as np

from firstfit.arrays import Floats, Ints
from firstfit.solvers.compiled import compiled
from firstfit.solvers.decomposition import (
    Iterate,
    count_support,
    descend,
    descend_whole,
    extremes,
    intercept,
)
from firstfit.solvers.kernel_rows import (
    KernelMatrix,
    RowCache,
    empty_cache,
    exact_sums,
    full_cache,
    submatrix,
    subtract_rows,
)
from firstfit.solvers.smo import LANES
from firstfit.solvers.svm_problem import PRECOMPUTED_ROWS, WHOLE_ROWS

MOST_ACTIVE = 0.6
"""The largest share of the rows that is worth a cache of its own."""
_FLOAT32_ROUNDING = 6e-8


@compiled
def _rows_between(at: Iterate, low: float, high: float) -> Ints:
    rows, count = np.empty(len(at.beta), np.int64), 0
    for k in range(len(rows)):
        rows[count] = k
        count += low <= at.residual[k] <= high
    return rows[:count]


@compiled
def _solve(
    matrix: KernelMatrix,
    cache: RowCache,
    at: Iterate,
    tolerance: float,
    allowance: float,
    buffer: Floats,
    spare: Floats,
) -> float:
    """Like `descend`, but a long descent on many rows leaves out those that rest on their bounds."""
    rows = len(at.beta)
    if rows <= PRECOMPUTED_ROWS or not len(matrix.right):
        return descend(matrix, cache, at, tolerance, allowance, buffer)
    share = 0.05 * rows * rows
    allowance += descend(matrix, cache, at, tolerance, share, buffer) - share
    while allowance > 0:
        top, bottom = extremes(at)
        if top - bottom < tolerance:
            break
        reach = max(0.1 * (top - bottom), 0.02)
        active = _rows_between(at, bottom - reach, top + reach)
        if len(active) > MOST_ACTIVE * rows:
            allowance += descend(matrix, cache, at, tolerance, share, buffer) - share
            continue
        part = Iterate(np.empty(len(active)), np.empty(len(active)), np.empty(len(active)))
        for i, k in enumerate(active):
            part.beta[i], part.residual[i], part.limit[i] = at.beta[k], at.residual[k], at.limit[k]
        aim = max(0.9 * tolerance, 0.1 * (top - bottom))
        allowance = descend(submatrix(matrix, active), empty_cache(spare, len(active)), part, aim, allowance, buffer)
        changes, moves = np.empty(len(active)), 0
        for i, k in enumerate(active):
            if part.beta[i] != at.beta[k]:
                active[moves], changes[moves], at.beta[k] = k, part.beta[i] - at.beta[k], part.beta[i]
                moves += 1
        subtract_rows(matrix, cache, active[:moves], changes[:moves], at.residual)
        allowance -= rows * (5 + 0.3 * moves)
    return allowance


@compiled
def _recompute(matrix: KernelMatrix, at: Iterate, spread: Floats, tolerance: float) -> None:
    """Recompute in float64 each residual in which the rounding of float32 rows could hide a violation."""
    beta, residual, limit = at
    squares = 0.0
    for k in range(len(beta)):
        squares += beta[k] * beta[k] * matrix.diagonal[k]
    spread[0] = max(spread[0], np.sqrt(squares))
    middle = intercept(at)
    doubtful, count = np.empty(len(beta), np.int64), 0
    for k in range(len(beta)):
        noise = _FLOAT32_ROUNDING * spread[0] * np.sqrt(matrix.diagonal[k])
        if noise > tolerance / 2 and abs(residual[k] - middle) < tolerance + 4 * noise:
            doubtful[count] = k
            count += 1
    sums = exact_sums(matrix, doubtful[:count], beta)
    for i, k in enumerate(doubtful[:count]):
        residual[k] = np.sign(limit[k]) - sums[i]


@compiled
def _raise_limits(at: Iterate, spread: Floats, signed_weights: Floats, c: float) -> None:
    """Go on to a larger C. Scaling beta with it keeps rows on their bounds, which pays if most are there."""
    beta, residual, limit = at
    bounded, support = count_support(beta, limit)
    ratio, scaled = c * signed_weights[0] / limit[0], bounded > support / 2
    spread[0] *= ratio if scaled else 1
    for k in range(len(beta)):
        raised, y = c * signed_weights[k], np.sign(signed_weights[k])
        if scaled:
            beta[k] = raised if beta[k] == limit[k] else beta[k] * ratio
            residual[k] = y - (y - residual[k]) * ratio
        limit[k] = raised


@compiled
def follow_path(
    matrix: KernelMatrix,
    at: Iterate,
    spread: Floats,
    signed_weights: Floats,
    cs: Floats,
    tolerances: Floats,
    allowances: Floats,
    rows_memory: Floats,
    buffer: Floats,
    spare: Floats,
    betas: Floats,
    intercepts: Floats,
) -> int:
    """Solve for each C into `betas` and `intercepts` until one needs more work than allowed. Return the count."""
    rows = len(at.beta)
    whole = rows <= WHOLE_ROWS
    cache = full_cache(matrix, buffer, LANES) if whole else empty_cache(rows_memory, rows)
    for step in range(len(cs)):
        _raise_limits(at, spread, signed_weights, cs[step])
        left, solved = allowances[step], False
        for _ in range(5):
            if whole:
                left = descend_whole(matrix, cache, at, tolerances[step], left)
            else:
                left = _solve(matrix, cache, at, tolerances[step], left, buffer, spare)
            if not left > 0:
                break
            _recompute(matrix, at, spread, tolerances[step])
            top, bottom = extremes(at)
            solved = top - bottom < 1.5 * tolerances[step]
            if solved:
                break
        if not solved:
            return step
        for k in range(len(at.beta)):
            betas[step, k] = at.beta[k]
        intercepts[step] = intercept(at)
    return len(cs)
