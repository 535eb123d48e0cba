"""Exact kernel ridge regression for many alphas: (K + alpha I) c = y.

The alphas are solved from the largest down in one subspace, each with the cheapest preconditioner that
keeps pace: a low-rank factor of K, then one Cholesky factor for several alphas, in float32 and then float64,
then a factor of its own. Alpha = 0 takes the solution of least norm from an eigendecomposition.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from firstfit.arrays import Floats
from firstfit.solvers.kernels import Kernel, blocks
from firstfit.solvers.pivoted_cholesky import LowRank, largest_rank
from firstfit.solvers.subspace import Subspace
from firstfit.solvers.triangle import Triangle

DIRECT_ROWS = 400
"""Up to this size, a float64 factor for each alpha is quickest."""
FACTOR_STEPS = 100
FACTOR_REACH = 1e3
"""One factor serves alphas within this ratio."""
ACCEPTED_RESIDUAL = 1e-4
"""Where rounding in K itself spoils a solution by more than this, it has not converged."""
LARGEST_SINGLE = 1e15
"""Larger kernel values could overflow in float32 products."""


class KernelSystem:
    """The training rows, and memory that one kernel after another reuses: fresh pages are slow."""

    def __init__(self, x: Floats, y: Floats) -> None:
        self._x, self._y = x, y
        self._factors: dict[type[np.floating], Triangle] = {}

    def solve(self, kernel: Kernel, alphas: Sequence[float]) -> list[Floats | None]:
        """Each alpha's coefficients, or None where they could not be found."""
        diagonal = kernel.diagonal(self._x)
        trace = diagonal.sum()
        self._fill(kernel)
        subspace = Subspace(self._matrix)
        waiting = sorted(set(alphas) - {0}, reverse=True)
        solutions: dict[float, Floats | None] = {}
        if waiting and len(self._x) > DIRECT_ROWS and trace < LARGEST_SINGLE:
            # Whatever stops a cheap method, the next one takes over.
            with suppress(np.linalg.LinAlgError):
                self._by_low_rank(kernel, subspace, waiting, solutions)
            for precision in (np.float32, np.float64):
                with suppress(np.linalg.LinAlgError):
                    self._by_shared_factors(precision, diagonal, subspace, waiting, solutions)
        solutions.update((alpha, self._by_own_factor(alpha)) for alpha in waiting)
        solutions = {alpha: self._verified(found, alpha, trace) for alpha, found in solutions.items()}
        if 0 in alphas:
            solutions[0] = self._least_norm()
        return [solutions[alpha] for alpha in alphas]

    @cached_property
    def _matrix(self) -> Triangle:
        return Triangle(len(self._x), np.float64)

    @cached_property
    def _low_rank_space(self) -> Floats:
        return np.empty((largest_rank(len(self._x)), len(self._x)), np.float32)

    def _factor(self, precision: type[np.floating], shifts: Floats) -> Triangle:
        if precision not in self._factors:
            self._factors[precision] = Triangle(len(self._x), precision)
        self._factors[precision].factor(self._matrix, shifts)
        return self._factors[precision]

    def _fill(self, kernel: Kernel) -> None:
        origin = kernel.origin(self._x)
        left, right = kernel.left(self._x, origin), np.asfortranarray(kernel.right(self._x, origin))
        for rows, panel in self._matrix:
            np.matmul(left[rows], right[: rows.stop].T, out=panel)
            for part in blocks(len(panel), 1 + 2**15 // rows.stop):
                kernel.finish(panel[part].copy(), out=panel[part])
            np.fill_diagonal(panel[:, rows], kernel.diagonal(self._x[rows]))

    def _by_low_rank(
        self, kernel: Kernel, subspace: Subspace, waiting: list[float], solutions: dict[float, Floats | None]
    ) -> None:
        likeness = LowRank(kernel, self._x, waiting[-1], self._low_rank_space)
        # A full factor and its own steps cost about as much as this many steps here.
        price = len(self._x) // 100 + 35
        history: list[tuple[float, int]] = []
        while waiting and _forecast(history, waiting[-1]) <= price:
            alpha = waiting[0]
            if (found := subspace.solve(self._y, alpha, likeness.inverse(alpha), price)) is None:
                return
            solutions[waiting.pop(0)] = found
            history.append((alpha, subspace.steps))

    def _by_shared_factors(
        self,
        precision: type[np.floating],
        diagonal: Floats,
        subspace: Subspace,
        waiting: list[float],
        solutions: dict[float, Floats | None],
    ) -> None:
        # Rounding blurs each row in proportion to its own size, and must not make the matrix indefinite.
        blur = 8 * np.finfo(precision).eps * diagonal
        while waiting:
            served = [alpha for alpha in waiting if alpha * FACTOR_REACH * 1.01 >= waiting[0]]
            factor = self._factor(precision, np.sqrt(served[0] * served[-1]) + blur)
            for alpha in served:
                if (found := subspace.solve(self._y, alpha, factor.solve, FACTOR_STEPS)) is None:
                    return
                solutions[waiting.pop(0)] = found

    def _by_own_factor(self, alpha: float) -> Floats | None:
        try:
            factor = self._factor(np.float64, np.full(len(self._x), alpha))
        except np.linalg.LinAlgError:
            return None
        solution = factor.solve(self._y)
        return solution + factor.solve(self._residual(solution, alpha))

    def _residual(self, solution: Floats, alpha: float) -> Floats:
        return self._y - self._matrix.times(solution) - alpha * solution

    def _verified(self, solution: Floats | None, alpha: float, trace: float) -> Floats | None:
        allowed = ACCEPTED_RESIDUAL * np.linalg.norm(self._y)
        if solution is None or 1e-15 * trace * np.linalg.norm(solution) <= allowed:
            return solution
        return solution if np.linalg.norm(self._residual(solution, alpha)) <= allowed else None

    def _least_norm(self) -> Floats:
        lower = np.zeros((len(self._x), len(self._x)))
        for rows, panel in self._matrix:
            lower[rows, : rows.stop] = panel
        values, vectors = np.linalg.eigh(lower)
        kept = values > values[-1] * len(values) * np.finfo(float).eps
        return vectors @ np.divide(self._y @ vectors, values, out=np.zeros_like(values), where=kept)


def _forecast(history: Sequence[tuple[float, int]], last: float) -> float:
    """The further steps down to the last alpha, from the steps so far at each alpha: they follow a power law."""
    if len(history) < 2:
        return 0
    (earlier, before), (alpha, steps) = history[-2:]
    power = min(np.log((steps + 2) / (before + 2)) / np.log(earlier / alpha), 0.5)
    return (steps + 2) * ((alpha / last) ** power - 1)
