"""Two-class SVMs on explicit features, by the interior-point method."""

import numpy as np

from firstfit.arrays import Bools, Floats
from firstfit.solvers.decomposition import Iterate, intercept
from firstfit.solvers.interior_point import ACCEPTED, interior_point
from firstfit.solvers.svm_problem import Solutions

_NEAR = 2
"""A row with a larger margin than this at one C is seldom a support vector at the next."""
_MOST_NEAR = 0.6
"""Past this share of the rows, a second try would cost more than leaving the others out saves."""


def solve_planes(x: Floats, signed_weights: Floats, cs: Floats, target: float = 1e-10) -> tuple[Floats, Solutions]:
    """The weights w, (values of C, columns), and the rest of the solutions.

    w is found directly: as betaᵀ x it would lose its digits to cancellation at large C.
    """
    centre = x.mean(axis=0)
    if x.shape[1] > len(x):  # w lies in the span of the rows, which has fewer dimensions.
        basis, triangle = np.linalg.qr((x - centre).T)
        planes, solutions = solve_planes(triangle.T, signed_weights, cs, target)
        planes = planes @ basis.T
    else:
        design = np.ones((len(x), x.shape[1] + 1))
        np.subtract(x, centre, out=design[:, :-1])
        planes, solutions = _solve_centred(design, signed_weights, cs, target)
    solutions.intercepts[:] -= planes @ centre
    return planes, solutions


def _solve_centred(design: Floats, signed_weights: Floats, cs: Floats, target: float) -> tuple[Floats, Solutions]:
    planes, solutions = np.zeros((len(cs), design.shape[1])), Solutions.unsolved(len(cs), len(design))
    for step, c in enumerate(cs):
        plane, beta, limit = planes[step], solutions.betas[step], c * signed_weights
        near = np.sign(limit) * (design @ planes[max(step - 1, 0)]) < _NEAR
        converged = solutions.converged[step] = _solve_near(design, limit, target, plane, beta, near)
        bounded = np.count_nonzero(beta == limit)
        if converged and bounded == np.count_nonzero(beta):
            residual = np.sign(limit) - design[:, :-1] @ plane[:-1]
            middle = intercept(Iterate(beta, residual, limit))
            plane[-1] = middle if np.isfinite(middle) else plane[-1]
        elif converged and not bounded:  # No row pays for slack, so a larger C changes nothing.
            planes[step:], solutions.betas[step:], solutions.converged[step:] = plane, beta, True
            break
    solutions.intercepts[:] = planes[:, -1]
    return planes[:, :-1], solutions


def _solve_near(design: Floats, limit: Floats, target: float, plane: Floats, beta: Floats, near: Bools) -> bool:
    """Solve on the `near` rows alone. That is exact if no other row ends up inside the margin."""
    for _ in range(3):
        rows = np.flatnonzero(near)
        if not 0 < len(rows) <= _MOST_NEAR * len(design) or np.ptp(np.sign(limit[rows])) == 0:
            break
        found = np.zeros(len(rows))
        if not interior_point(design[rows], limit[rows], target, plane, found) < ACCEPTED:
            break
        margins = np.sign(limit) * (design @ plane)
        if margins[~near].min() >= 1:
            beta[rows] = found
            return True
        near = near | (margins < _NEAR)
    return interior_point(design, limit, target, plane, beta) < ACCEPTED
