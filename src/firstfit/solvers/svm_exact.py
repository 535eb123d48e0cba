"""Exact two-class kernel SVMs: by decomposition, or by the interior-point method where that is too slow."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from firstfit.arrays import Floats, Ints
from firstfit.solvers.decomposition import Iterate
from firstfit.solvers.kernel_rows import KernelMatrix, cache_buffer, operands
from firstfit.solvers.kernels import Kernel
from firstfit.solvers.low_rank import kernel_factor, solve_factored
from firstfit.solvers.smo import LARGEST_BLOCK
from firstfit.solvers.svm_path import MOST_ACTIVE, follow_path
from firstfit.solvers.svm_problem import Solutions, affordable_rank, computable

TOLERANCE = 1e-3
_FEW_PROBLEMS = 10
_LARGEST_IN_FLOAT32 = 1e25


class ExactSolver:
    """Solves `problems` problems on up to `most_rows` of the rows of x, one after another in the same memory.

    `grids` holds kernels of one kind, each with its values of C.
    """

    def __init__(
        self, x: Floats, grids: Sequence[tuple[Kernel, Floats]], memory_mb: float, most_rows: int = 0, problems: int = 1
    ) -> None:
        self._x, self._grids, self._few = x, grids, problems <= _FEW_PROBLEMS
        kernels, rows = [kernel for kernel, _ in grids], most_rows or len(x)
        usable = zip(kernels, computable(kernels, x), strict=True)
        self._diagonals = [kernel.diagonal(x) if fits else None for kernel, fits in usable]
        self._memory = (
            cache_buffer(rows, 0.7 * memory_mb),
            np.empty(LARGEST_BLOCK**2, np.float32),
            cache_buffer(math.ceil(MOST_ACTIVE * rows), 0.3 * memory_mb),
        )

    def solve(self, signed_weights: Floats, take: Callable[[Floats], Floats] = np.asarray) -> Iterator[Solutions]:
        """For each kernel, the solutions at its values of C. `take` picks the problem's rows from an array."""
        x = take(self._x)
        products = operands(self._grids[0][0], x)
        for (kernel, cs), diagonal in zip(self._grids, self._diagonals, strict=True):
            if diagonal is None:
                yield Solutions.unsolved(len(cs), len(x))
            else:
                degree = 0 if kernel.kind == "rbf" else kernel.degree
                matrix = KernelMatrix(*products, kernel.gamma, kernel.coef0, degree, take(diagonal))
                yield self._solve(kernel, x, matrix, signed_weights, cs)

    def _solve(
        self, kernel: Kernel, x: Floats, matrix: KernelMatrix, signed_weights: Floats, wanted: Floats
    ) -> Solutions:
        rows, largest = len(x), matrix.diagonal.max()
        typical = float(np.partition(matrix.diagonal, rows // 2)[rows // 2]) or largest or 1.0
        cs, places, tolerances, patience = _ladder(tuple(wanted.tolist()), math.frexp(typical)[1] - 1)
        if rows <= 256 and self._few:  # Two more digits then cost next to nothing.
            tolerances = tolerances / 100
        found = Solutions.unsolved(len(cs), rows)
        at, spread = Iterate(np.zeros(rows), np.sign(signed_weights), cs[0] * signed_weights), np.zeros(1)

        def follow(first: int, allowances: Floats) -> int:
            if largest > _LARGEST_IN_FLOAT32:
                return first
            rest = slice(first, None)
            problem = (matrix, at, spread, signed_weights, cs[rest], tolerances[rest], allowances[rest])
            count = follow_path(*problem, *self._memory, found.betas[rest], found.intercepts[rest])
            found.converged[first : first + count] = True
            return first + count

        most_work = 5e9 * patience + 40.0 * rows**2
        # Decomposition may spend what the interior-point method would, before that takes over.
        rank = _largest_rank(kernel, *x.shape)
        solved = follow(0, np.minimum(patience * _interior_point_work(rows, rank), most_work))
        if solved < len(cs):
            rest = places[places >= solved]
            factor = kernel_factor(kernel, x, rank)
            if factor is None:
                follow(solved, most_work)
            else:
                found.put(rest, solve_factored(kernel, x, factor, signed_weights, cs[rest]))
        return found.take(places)


class _Ladder(NamedTuple):
    """The wanted values of C with rungs below and between, since short steps beat a cold start."""

    cs: Floats
    places: Ints
    """Of the wanted values."""
    tolerances: Floats
    patience: Floats
    """Each rung's share of the usual allowance of work."""


@lru_cache(maxsize=64)
def _ladder(wanted: tuple[float, ...], exponent: int) -> _Ladder:
    """For a kernel whose diagonal is about 2**exponent. Hundreds of class pairs share a few ladders."""
    typical = 2.0**exponent
    rungs: list[float] = []
    places = []
    for c in wanted:
        below = rungs[-1] if rungs else 0.1 / typical
        added = min(12, math.ceil(math.log10(c) - math.log10(below) - 0.1) - 1)
        rungs += [c / 10**rung for rung in range(added, 0, -1)] + [c]
        places.append(len(rungs) - 1)
    cs = np.array(rungs)
    # A small C makes all decision values small, and the gap must be small beside them.
    tolerances = TOLERANCE * np.clip(10 * cs * typical, 1e-6, 1)
    # Work grows with C, so a rung that is slow far below the next wanted C is given up sooner.
    patience = np.where(np.take(wanted, np.searchsorted(wanted, cs)) > 20 * cs, 0.1, 1)
    return _Ladder(cs, np.array(places), tolerances, patience)


def _largest_rank(kernel: Kernel, rows: int, columns: int) -> int:
    if kernel.kind == "rbf":
        return affordable_rank(rows)
    monomials = math.comb(columns + kernel.degree, kernel.degree)
    return min(affordable_rank(rows), monomials + 8)  # Rounding may add a few columns.


def _interior_point_work(rows: int, rank: int) -> float:
    return 1e6 + 25 * (rows * (rank * rank / 40 + 1.5 * rank + 30) + rank**3 / 40)
