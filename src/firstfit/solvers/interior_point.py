"""The linear SVM by a primal-dual interior-point method, whose count of iterations hardly depends on C.

Minimize |w|²/2 + sum(c * slack), with y (w·x + b) + slack - surplus = 1 and slack, surplus >= 0. Their
multipliers are `room` = c - alpha and `alpha`. Each of Mehrotra's predictor-corrector steps solves one
(columns + 1)-square system: Ferris and Munson (2002), "Interior-point methods for massive support vector
machines". The `design` is xᵀ with a last row of ones, and `plane` is (w, b).
"""

from typing import NamedTuple

import numpy as np

from firstfit.arrays import Floats
from firstfit.solvers.compiled import compiled
from firstfit.solvers.normal_equations import normal_factor, solve_normal

MOST_ITERATIONS = 200
ACCEPTED = 1e-6
"""The error that counts as converged when rounding stops progress short of the target."""
_DAMPING = 3e-9
"""A proximal term on alpha. It bounds the Newton system's condition and does not move the solution."""
_SETBACKS = 6
"""Mehrotra's steps can cycle. Once the gap has risen this often, plain and shorter steps take over."""


class _Point(NamedTuple):
    """The variables of each row, or a change in them."""

    alpha: Floats
    room: Floats
    surplus: Floats
    slack: Floats
    margin: Floats


@compiled
def _direction(
    design: Floats,
    y: Floats,
    plane: Floats,
    at: _Point,
    weight: Floats,
    factor: Floats,
    aim: float,
    by: _Point,
) -> tuple[Floats, float]:
    """Newton's step towards products equal to `aim`, corrected for the step that `by` holds and replacing it.

    Returns the plane's change and the longest step that keeps every variable positive.
    """
    alpha, room, surplus, slack, margin = at
    d_alpha, d_room, d_surplus, d_slack, d_margin = by
    for k in range(len(y)):
        d_surplus[k] = (aim - d_alpha[k] * d_surplus[k]) / alpha[k]
    for k in range(len(y)):
        d_slack[k] = (aim + d_alpha[k] * d_slack[k]) / room[k]
    for k in range(len(y)):
        d_alpha[k] = weight[k] * (1 - margin[k] + d_surplus[k] - d_slack[k])
    for k in range(len(y)):
        d_room[k] = y[k] * (alpha[k] + d_alpha[k])
    change = np.dot(design, d_room)
    for j in range(len(plane) - 1):
        change[j] -= plane[j]
    solve_normal(factor, change)
    np.dot(change, design, d_margin)
    for k in range(len(y)):
        d_margin[k] *= y[k]
        d_alpha[k] -= weight[k] * d_margin[k]
    steepest = np.int64(0)  # The bits of positive floats order like them, and their maximum vectorizes.
    for k in range(len(y)):
        relative = d_alpha[k] / alpha[k]
        d_surplus[k] -= surplus[k] * (1 + relative)
        steepest = max(steepest, np.float64(max(-relative, -d_surplus[k] / surplus[k])).view(np.int64))
    for k in range(len(y)):
        relative = d_alpha[k] / room[k]
        d_slack[k] -= slack[k] * (1 - relative)
        steepest = max(steepest, np.float64(max(relative, -d_slack[k] / slack[k])).view(np.int64))
    return change, 1 / np.int64(steepest).view(np.float64)


@compiled
def _products(at: _Point, by: _Point, step: float) -> float:
    """The duality gap that a step would leave."""
    total = 0.0
    for k in range(len(at.alpha)):
        total += (at.alpha[k] + step * by.alpha[k]) * (at.surplus[k] + step * by.surplus[k])
        total += (at.room[k] - step * by.alpha[k]) * (at.slack[k] + step * by.slack[k])
    return total


@compiled
def _advance(values: Floats, change: Floats, step: float) -> None:
    for k in range(len(values)):
        values[k] += step * change[k]


@compiled
def _error(design: Floats, y: Floats, plane: Floats, at: _Point, gap: float, scratch: Floats) -> float:
    """The duality gap as a share of the objective, plus what the equations miss by."""
    objective = 0.0
    for k in range(len(y)):
        scratch[k] = y[k] * at.alpha[k]
        objective += at.alpha[k] / 2  # At the optimum, the objective is between half of sum(alpha) and all.
    if gap > 1e3 * ACCEPTED * objective:
        return gap / objective
    implied = np.dot(design, scratch)
    for j in range(len(plane) - 1):
        gap += (implied[j] - plane[j]) ** 2 / 2
    np.dot(plane, design, scratch)
    missed = 0.0
    for k in range(len(y)):
        at.margin[k] = y[k] * scratch[k]
        missed += abs(at.margin[k] + at.slack[k] - at.surplus[k] - 1)
    return (gap + abs(implied[-1])) / objective + missed / len(y)


@compiled
def _record(at: _Point, limit: Floats, beta: Floats) -> None:
    """Write y * alpha, putting on its bound each alpha that is nearer to it than its partner is to 0."""
    largest = 0.0
    for k in range(len(beta)):
        largest = max(largest, at.alpha[k])
    for k in range(len(beta)):
        if at.alpha[k] < at.surplus[k] * min(largest, abs(limit[k])):
            beta[k] = 0.0
        elif at.room[k] < at.slack[k] * abs(limit[k]):
            beta[k] = limit[k]
        else:
            beta[k] = np.sign(limit[k]) * at.alpha[k]


@compiled
def interior_point(design: Floats, limit: Floats, target: float, best_plane: Floats, beta: Floats) -> float:
    """Write the best plane found and its y * alpha, and return its error. `limit` is y * c."""
    size, rows = design.shape
    store, plane = np.zeros((12, rows)), np.zeros(size)
    at = _Point(store[0], store[1], store[2], store[3], store[4])
    by = _Point(store[5], store[6], store[7], store[8], store[9])
    y, weight = store[10], store[11]
    for k in range(rows):
        y[k] = np.sign(limit[k])
        at.alpha[k] = at.room[k] = abs(limit[k]) / 2
        at.surplus[k] = at.slack[k] = 2.0

    least, stalled, gap, setbacks = np.inf, 0, np.inf, 0
    for _ in range(MOST_ITERATIONS):
        earlier, gap = gap, _products(at, by, 0.0)
        setbacks += gap > earlier
        error = _error(design, y, plane, at, gap, weight)
        stalled = stalled + 1 if error > least / 2 and least < ACCEPTED else 0
        if error < least and error < 1e3 * ACCEPTED:
            least = error
            _record(at, limit, beta)
            for j in range(size):
                best_plane[j] = plane[j]
        if not target < error < np.inf or stalled == 4:
            break
        for k in range(rows):
            weight[k] = 1 / (at.surplus[k] / at.alpha[k] + at.slack[k] / at.room[k] + _DAMPING / abs(limit[k]))
        for k in range(rows):
            by.alpha[k] = 0.0
        factor = normal_factor(design, weight)
        shrink, reach = 0.2, 0.9
        if setbacks < _SETBACKS:
            change, longest = _direction(design, y, plane, at, weight, factor, 0.0, by)
            shrink, reach = (_products(at, by, min(1.0, longest)) / gap) ** 3, 0.995
        change, longest = _direction(design, y, plane, at, weight, factor, shrink * gap / (2 * rows), by)
        step = min(1.0, reach * longest)
        _advance(plane, change, step)
        _advance(at.alpha, by.alpha, step)
        _advance(at.room, by.alpha, -step)
        _advance(at.surplus, by.surplus, step)
        _advance(at.slack, by.slack, step)
        _advance(at.margin, by.margin, step)
    return least
