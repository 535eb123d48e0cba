"""The SVM's dual (see `smo`) on many rows, by decomposition into working sets.

Each round copies the block of the worst violators into the processor's cache, optimizes it, and updates every
residual from the rows that moved: Joachims (1999), "Making large-scale SVM learning practical". Work is
counted from the operations done, in about nanoseconds, so that a bound on it does not depend on the machine.
"""

from typing import NamedTuple

import numpy as np

from firstfit.arrays import Floats, Ints
from firstfit.solvers.compiled import compiled
from firstfit.solvers.kernel_rows import KernelMatrix, RowCache, gather, subtract_rows
from firstfit.solvers.smo import LANES, LARGEST_BLOCK, optimize_block

_BINS = 1024


class Iterate(NamedTuple):
    beta: Floats
    residual: Floats
    limit: Floats


@compiled
def extremes(at: Iterate) -> tuple[float, float]:
    """The largest residual of a row that can rise, and the smallest of one that can fall."""
    beta, residual, limit = at
    top, bottom = -np.inf, np.inf
    for k in range(len(beta)):
        top = max(top, residual[k] if beta[k] < max(limit[k], 0.0) else -np.inf)
        bottom = min(bottom, residual[k] if beta[k] > min(limit[k], 0.0) else np.inf)
    return top, bottom


@compiled
def intercept(at: Iterate) -> float:
    """The mean residual of the free rows or, with none, the middle of the feasible interval."""
    total, free = 0.0, 0
    for k in range(len(at.beta)):
        if at.beta[k] != 0 and at.beta[k] != at.limit[k]:
            total += at.residual[k]
            free += 1
    top, bottom = extremes(at)
    return total / free if free else (top + bottom) / 2


@compiled
def count_support(beta: Floats, limit: Floats) -> tuple[int, int]:
    """How many support vectors are on their bound, and how many there are."""
    bounded = support = 0
    for k in range(len(beta)):
        support += beta[k] != 0
        bounded += beta[k] != 0 and beta[k] == limit[k]
    return bounded, support


@compiled
def _working_set(at: Iterate, top: float, bottom: float, kept: Ints, size: int) -> Ints:
    """The `kept` rows and the worst violators from both ends, found by a histogram instead of a sort."""
    beta, residual, limit = at
    chosen, bins = np.zeros(len(beta), np.int32), np.empty(len(beta), np.int32)
    for k in kept:
        chosen[k] = 1
    wanted, scale = size - len(kept), _BINS / (1.5 * (top - bottom))
    for side in range(2):
        sign, edge = (1.0, top) if side == 0 else (-1.0, bottom)
        for k in range(len(beta)):
            movable = (sign * beta[k] < max(sign * limit[k], 0.0)) & (chosen[k] == 0)
            bins[k] = np.int32(min(sign * (edge - residual[k]) * scale if movable else _BINS, _BINS))
        counts = np.zeros(_BINS, np.int32)
        for k in range(len(beta)):
            if bins[k] < _BINS:
                counts[bins[k]] += 1
        quota, last = wanted // (2 - side), 0
        while last < _BINS - 1 and counts[last] < quota:
            quota -= counts[last]
            last += 1
        for k in range(len(beta)):
            if bins[k] <= last and (bins[k] < last or quota > 0):
                chosen[k] = 1
                wanted -= 1
                quota -= bins[k] == last
    members, count = np.empty(size - wanted, np.int64), 0
    for k in range(len(beta)):
        if chosen[k]:
            members[count] = k
            count += 1
    return members


@compiled
def _padded_block(matrix: KernelMatrix, cache: RowCache, members: Ints, buffer: Floats) -> Floats:
    """K[members, members] in `buffer`, as `optimize_block` takes it."""
    count = len(members)
    padded = (count + LANES - 1) // LANES * LANES
    block = buffer[: count * padded].reshape(count, padded)
    gather(matrix, cache, members, block)
    for i in range(count):
        for j in range(count, padded):
            block[i, j] = 0
    return block


@compiled
def _improve(
    matrix: KernelMatrix,
    cache: RowCache,
    at: Iterate,
    members: Ints,
    block: Floats,
    middle: float,
    gap: float,
) -> tuple[Ints, int, float]:
    """Optimize over `members`. Return those that moved and are free, how many moved, and the work done."""
    count, padded = block.shape
    residual, beta, limit = np.zeros(padded, np.float32), np.empty(count), np.empty(count)
    for i, k in enumerate(members):
        residual[i], beta[i], limit[i] = at.residual[k] - middle, at.beta[k], at.limit[k]
    steps = optimize_block(block, residual, beta, limit, gap)

    moved, changes, free = np.empty(count, np.int64), np.empty(count), np.empty(count, np.int64)
    moves = frees = 0
    for i, k in enumerate(members):
        if beta[i] != at.beta[k]:
            moved[moves], changes[moves], at.beta[k] = k, beta[i] - at.beta[k], beta[i]
            moves += 1
            if beta[i] != 0 and beta[i] != limit[i]:
                free[frees] = k
                frees += 1
    subtract_rows(matrix, cache, moved[:moves], changes[:moves], at.residual)
    work = steps * (30 + 0.2 * padded) + len(at.beta) * (5 + 0.3 * moves) + 2000
    return free[:frees], moves, work if moves else np.inf


@compiled
def descend(
    matrix: KernelMatrix, cache: RowCache, at: Iterate, tolerance: float, allowance: float, buffer: Floats
) -> float:
    """Bring the gap below `tolerance`. Return what is left of the allowance of work: negative on failure."""
    free: Ints = np.empty(0, np.int64)
    moves = rounds = 0
    while allowance > 0:
        top, bottom = extremes(at)
        if top - bottom < tolerance:
            break
        # A row that enters costs a row of the kernel, so the set grows only if its members move. Free rows
        # depend on each other, and zigzag unless they are optimized together.
        wanted = max(min(2 * LANES, 1 + 1.5 * moves), 1.7 * len(free))
        size = min(LARGEST_BLOCK, (int(wanted) + LANES - 1) // LANES * LANES)
        kept = min(len(free), int(0.7 * size))
        first = rounds * 7919 % (len(free) - kept + 1)  # A prime, so that all free rows get their turn.
        members = _working_set(at, top, bottom, free[first : first + kept], size)
        block = _padded_block(matrix, cache, members, buffer)
        gap = max(0.1 * (top - bottom), 0.7 * tolerance)
        free, moves, work = _improve(matrix, cache, at, members, block, (top + bottom) / 2, gap)
        allowance -= work + len(members) ** 2
        rounds += 1
    return allowance


@compiled
def descend_whole(matrix: KernelMatrix, cache: RowCache, at: Iterate, tolerance: float, allowance: float) -> float:
    """Like `descend`, with all rows as the one working set, whose block is a `full_cache`."""
    members, block = np.arange(len(at.beta)), cache.values
    while allowance > 0:
        top, bottom = extremes(at)
        if top - bottom < tolerance:
            break
        gap = max(1e-4 * (top - bottom), 0.9 * tolerance)  # As far as float32 residuals can be trusted.
        allowance -= _improve(matrix, cache, at, members, block, (top + bottom) / 2, gap)[2]
    return allowance
