"""Two-class SVMs on explicit features, by the interior-point method."""

import numpy as np

from firstfit.arrays import Bools, Floats
from firstfit.solvers.compiled import compiled
from firstfit.solvers.decomposition import Iterate, count_support, intercept
from firstfit.solvers.interior_point import ACCEPTED, interior_point
from firstfit.solvers.svm_problem import Solutions

_NEAR = 1.3
"""A row with a larger margin than this at one C is seldom a support vector at the next."""
_MOST_NEAR = 0.8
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
        design = np.ones((x.shape[1] + 1, len(x)))
        np.subtract(x.T, centre[:, None], out=design[:-1])
        planes, solutions = _solve_centred(design, signed_weights, cs, target)
    solutions.intercepts[:] -= planes @ centre
    return planes, solutions


def _solve_centred(design: Floats, signed_weights: Floats, cs: Floats, target: float) -> tuple[Floats, Solutions]:
    planes, found = np.zeros((len(cs), len(design))), Solutions.unsolved(len(cs), len(signed_weights))
    count = _solve_path(design, signed_weights, cs, target, planes, found.betas, found.converged)
    for values in (planes, found.betas, found.converged):
        values[count:] = values[count - 1]
    found.intercepts[:] = planes[:, -1]
    return planes[:, :-1], found


@compiled
def _margins(design: Floats, limit: Floats, plane: Floats) -> Floats:
    margins = np.dot(plane, design)
    for k in range(len(limit)):
        margins[k] *= np.sign(limit[k])
    return margins


@compiled
def _solve_near(design: Floats, limit: Floats, target: float, last_plane: Floats, plane: Floats, beta: Floats) -> bool:
    """Solve on the rows near the last margin alone. That is exact if no other row ends up inside the new one."""
    margins, near = _margins(design, limit, last_plane), np.zeros(len(limit), np.bool_)
    for _ in range(3):
        rows, count, positive = np.empty(len(limit), np.int64), 0, 0
        for k in range(len(limit)):
            near[k] |= margins[k] < _NEAR
            rows[count] = k
            count += near[k]
            positive += near[k] and limit[k] > 0
        if count > _MOST_NEAR * len(limit) or not 0 < positive < count:
            break
        part, part_limit, found = np.empty((len(plane), count)), np.empty(count), np.zeros(count)
        for i in range(count):
            part_limit[i] = limit[rows[i]]
        for j in range(len(plane)):
            for i in range(count):
                part[j, i] = design[j, np.uint64(rows[i])]
        if not interior_point(part, part_limit, target, plane, found) < ACCEPTED:
            break
        margins, inside = _margins(design, limit, plane), 0
        for k in range(len(limit)):
            inside += not (near[k] or margins[k] >= 1)
        if not inside:
            for i in range(count):
                beta[rows[i]] = found[i]
            return True
    return interior_point(design, limit, target, plane, beta) < ACCEPTED


@compiled
def _centre_intercept(design: Floats, limit: Floats, plane: Floats, beta: Floats) -> None:
    """With no free support vector the intercept is not unique, so take the middle of its interval."""
    residual = np.dot(plane, design)
    for k in range(len(limit)):
        residual[k] = np.sign(limit[k]) - (residual[k] - plane[-1])
    middle = intercept(Iterate(beta, residual, limit))
    if np.isfinite(middle):
        plane[-1] = middle


@compiled
def _clear_margin(design: Floats, limit: Floats, plane: Floats) -> None:
    """Stretch a separating plane past rows that rounding left inside its margin. A huge C would charge for them."""
    least = 1.0
    for margin in _margins(design, limit, plane):
        least = min(least, margin)
    for j in range(len(plane)):
        plane[j] /= least


@compiled
def _solve_path(
    design: Floats, signed_weights: Floats, cs: Floats, target: float, planes: Floats, betas: Floats, converged: Bools
) -> int:
    """Solve for each C in turn, and return how many it took until a larger C changed nothing."""
    limit = np.empty(len(signed_weights))
    for step in range(len(cs)):
        for k in range(len(limit)):
            limit[k] = cs[step] * signed_weights[k]
        plane, beta = planes[step], betas[step]
        converged[step] = _solve_near(design, limit, target, planes[max(step - 1, 0)], plane, beta)
        bounded, support = count_support(beta, limit)
        if converged[step] and bounded == support:
            _centre_intercept(design, limit, plane, beta)
        elif converged[step] and not bounded:  # No row pays for slack.
            _clear_margin(design, limit, plane)
            return step + 1
    return len(cs)
