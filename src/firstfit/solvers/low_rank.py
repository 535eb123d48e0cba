"""Kernel SVMs by the interior-point method, on a factor of the kernel matrix that is exact to rounding.

Problems too ill-conditioned for decomposition have few rows or a kernel matrix of low numerical rank. Fine
and Scheinberg (2001), "Efficient SVM training using low-rank kernel representations".
"""

import numpy as np
from scipy.linalg import lapack, solve_triangular

from firstfit.arrays import Floats
from firstfit.solvers.kernels import Kernel, kernel_sums
from firstfit.solvers.svm_planes import solve_planes
from firstfit.solvers.svm_problem import Solutions

_ROUNDING = 1e-14
_PIVOTS = 64
_ACCEPTED_GAP = 1e-4


def kernel_factor(kernel: Kernel, x: Floats, most: int) -> Floats | None:
    """Z with Z Zᵀ = K by Cholesky's method with pivoting, or None if it needs over `most` columns."""
    lengths = np.sqrt(kernel.diagonal(x))
    unexplained = (lengths > 0).astype(float)
    lengths[lengths == 0] = 1
    factor, rank = np.empty((most + _PIVOTS, len(x))), 0
    while rank <= most and (worst := unexplained.max()) > _ROUNDING:
        pivots = np.argsort(-unexplained, kind="stable")[:_PIVOTS]
        rest = kernel.matrix(x[pivots], x) / np.outer(lengths[pivots], lengths)
        rest -= factor[:rank, pivots].T @ factor[:rank]
        unexplained[pivots] = np.minimum(unexplained[pivots], rest[:, pivots].diagonal())
        # Pivots far below the worst row's would magnify rounding.
        least = max(_ROUNDING, worst / 100)
        if unexplained[pivots].max() > least:
            triangle, order, found, _ = lapack.dpstrf(rest[:, pivots], tol=least, lower=True)
            order = order[:found] - 1
            new = solve_triangular(triangle[:found, :found], rest[order], lower=True, check_finite=False)
            factor[rank : rank + found] = new
            unexplained -= np.einsum("ij,ij->j", new, new)
            unexplained[pivots[order]] = 0
            rank += found
    return factor[:rank].T * lengths[:, None] if rank <= most else None


def solve_factored(kernel: Kernel, x: Floats, factor: Floats, signed_weights: Floats, cs: Floats) -> Solutions:
    """Solve on the factor, and judge each solution by its duality gap under the kernel itself."""
    planes, solutions = solve_planes(factor, signed_weights, cs, target=_ROUNDING)
    limits = np.outer(cs, signed_weights)
    for plane, beta, limit in zip(planes, solutions.betas, limits, strict=True):
        _restore_plane(factor, plane, beta, limit)
    support = solutions.betas.any(axis=0)
    sums = kernel_sums(x, x[support], [kernel] * len(cs), solutions.betas[:, support])
    margins = np.sign(signed_weights) * (sums + solutions.intercepts[:, None])
    alphas, room = abs(solutions.betas), abs(limits - solutions.betas)
    violations = np.where(margins > 1, (alphas > 0) * (margins - 1), (room > 0) * (1 - margins))
    gaps = (violations * np.where(margins > 1, alphas, room)).sum(axis=1)
    optimal = (violations.max(axis=1) < 1e-3) | (gaps < _ACCEPTED_GAP * alphas.sum(axis=1))
    return Solutions(solutions.betas, solutions.intercepts, solutions.converged & optimal)


def _restore_plane(factor: Floats, plane: Floats, beta: Floats, limit: Floats) -> None:
    """Let the free rows make up for the others' having been put exactly on their bounds."""
    free = np.flatnonzero((beta != 0) & (beta != limit))
    if len(free):
        centred = factor[free] - factor[free].mean(axis=0)
        beta[free] -= beta.sum() / len(free)
        beta[free] += np.linalg.lstsq(centred.T, plane - beta @ factor, rcond=1e-10)[0]
        np.clip(beta, np.minimum(limit, 0), np.maximum(limit, 0), out=beta)
