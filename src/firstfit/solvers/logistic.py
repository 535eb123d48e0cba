"""Penalized logistic regression along a path of C.

    minimize  sum_i weight_i * cross_entropy(y_i, b + W x_i)  +  |W|² / (2 C)

Each C starts from the last solution. The method is L-BFGS (Nocedal and Wright, Numerical Optimization,
section 7.2) whose initial matrix is the inverse Hessian, renewed whenever the steps since the last one have
cost as much as it does. With few columns that is nearly Newton's method.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from firstfit.arrays import Floats, Ints
from firstfit.solvers.cross_entropy import CrossEntropy
from firstfit.solvers.row_space import GRAM_CONDITION, row_blocks, row_space, triangular_factor, weighted_mean

TOLERANCE = 1e-10
"""Stop when a full step promises less than this share of the objective."""
NEGLIGIBLE_LOSS = 1e-14
"""Or less than this per row: separable classes without a penalty have no optimum to reach."""
PROVEN_GAP = 1e-5
"""A promise made without this C's Hessian counts only if the objective is provably this near its minimum."""
CHEAP_HESSIAN = 8
MAX_ITERATIONS = 2000
MAX_HALVINGS = 60
HISTORY = 12


@dataclass(frozen=True)
class Solution:
    at_centre: Floats
    coefficients: Floats
    """(functions, columns)."""
    converged: bool


def logistic_path(x: Floats, y: Ints, weights: Floats, costs: Sequence[float]) -> tuple[Floats, list[Solution]]:
    """The mean row, and the solution for each C."""
    centre = weighted_mean(x, np.ones(len(x)))
    if len(x) <= x.shape[1] or np.inf in costs:
        # The optimum lies in the span of the rows. Without a penalty, that is the optimum of least norm.
        coordinates, expand = _span_of_rows(x, centre)
        loss = CrossEntropy(coordinates, np.zeros(coordinates.shape[1]), y, weights)
    else:
        loss, expand = CrossEntropy(x, centre, y, weights), np.asarray
    descent = _Descent(loss)
    solutions = {}
    for cost in sorted(set(costs)):
        converged = descent.minimize(np.append(1 / (cost * loss.scales[:-1] ** 2), 0))
        unscaled = descent.parameters / loss.scales
        solutions[cost] = Solution(unscaled[:, -1], expand(unscaled[:, :-1]), converged)
    return centre, [solutions[cost] for cost in costs]


def _span_of_rows(x: Floats, centre: Floats) -> tuple[Floats, Callable[[Floats], Floats]]:
    """The centred rows in an orthonormal basis of their span, and the way back for coefficients."""
    if len(x) <= x.shape[1]:
        centred = x - centre
        values, vectors = np.linalg.eigh(centred @ centred.T)
        if values[1] * GRAM_CONDITION > values[-1]:
            # Centring accounts for the first eigenvalue, which is zero.
            lengths, vectors = np.sqrt(values[1:]), vectors[:, 1:]
            return vectors * lengths, lambda coefficients: (coefficients / lengths) @ vectors.T @ centred
    blocks = list(row_blocks(*x.shape))
    basis = row_space(triangular_factor(x[rows] - centre for rows in blocks), centre * np.sqrt(len(x))).basis
    coordinates = np.empty((len(x), basis.shape[1]))
    for rows in blocks:
        coordinates[rows] = (x[rows] - centre) @ basis
    return coordinates, lambda coefficients: coefficients @ basis.T


class _Descent:
    """The state that one C hands to the next."""

    def __init__(self, loss: CrossEntropy) -> None:
        self._loss = loss
        self._price = loss.curvature_price
        self.parameters = np.zeros((loss.functions, loss.width))
        self._value, self._gradient = loss(self.parameters)
        self._history: deque[tuple[Floats, Floats]] = deque(maxlen=HISTORY)
        """Steps, and how they changed the gradient of the loss alone."""
        self._inverse: Callable[[Floats], Floats] | None = None
        self._age = 0

    def minimize(self, penalties: Floats) -> bool:
        # Where the Hessian is dear, begin with the last one or with none.
        renew, renewed = self._price < CHEAP_HESSIAN or not penalties.any(), False
        for _ in range(MAX_ITERATIONS):
            if renew := renew or self._age > self._price:
                self._inverse = self._loss.inverse_curvature(self.parameters, penalties)
                self._history.clear()
                self._age, renewed = 0, True
            objective = self._value + _penalty(self.parameters, penalties)
            gradient = self._balanced(self._gradient + penalties * self.parameters)
            direction = -self._balanced(self._two_loops(gradient, penalties))
            promise = -float(np.vdot(gradient, direction))
            enough = TOLERANCE * objective + NEGLIGIBLE_LOSS * self._loss.total_weight
            if abs(promise) <= enough and (renewed or _gap(gradient, penalties) <= PROVEN_GAP * objective):
                return True
            moved = promise > 1e-3 * enough and self._advance(direction, penalties, objective, promise)
            if renew and not moved:
                return False
            renew = not moved
        return False

    def _two_loops(self, gradient: Floats, penalties: Floats) -> Floats:
        """The product of the gradient with the estimated inverse Hessian."""
        pairs = [(step, change + penalties * step) for step, change in self._history]
        curvatures, shares = [np.vdot(*pair) for pair in pairs], []
        for (step, change), curvature in zip(pairs[::-1], curvatures[::-1], strict=True):
            shares.append(np.vdot(step, gradient) / curvature)
            gradient = gradient - shares[-1] * change
        inverse = self._inverse or (lambda vector: vector / (self._loss.initial_curvature + penalties))
        direction = inverse(gradient)
        if pairs:
            direction *= curvatures[-1] / np.vdot(pairs[-1][1], inverse(pairs[-1][1]))
        for (step, change), curvature, share in zip(pairs, curvatures, shares[::-1], strict=True):
            direction += (share - np.vdot(change, direction) / curvature) * step
        return direction

    def _balanced(self, parameters: Floats) -> Floats:
        """The functions of many classes sum to zero at the optimum, so every step keeps them so."""
        return parameters - parameters.mean(axis=0) if len(parameters) > 1 else parameters

    def _advance(self, direction: Floats, penalties: Floats, objective: float, promise: float) -> bool:
        """Take the longest step that keeps a share of its promise (Armijo's rule), if there is one."""
        length = 1.0
        for _ in range(MAX_HALVINGS):
            trial = self.parameters + length * direction
            value, gradient = self._loss(trial)
            gain = objective - value - _penalty(trial, penalties)
            if gain >= 1e-4 * length * promise:
                if np.vdot(direction, gradient - self._gradient) > 0:
                    self._history.append((length * direction, gradient - self._gradient))
                self.parameters, self._value, self._gradient = trial, value, gradient
                self._age += 1
                return True
            # The minimum of the parabola through what is known, which is at most about half as far.
            length *= max(0.1, length * promise / (2 * (length * promise - gain)))
        return False


def _penalty(parameters: Floats, penalties: Floats) -> float:
    return float(np.vdot(parameters * penalties, parameters)) / 2


def _gap(gradient: Floats, penalties: Floats) -> float:
    """How far the weights can be above their minimum, by the penalty's curvature alone."""
    return float((gradient[:, :-1] ** 2 / penalties[:-1]).sum()) / 2
