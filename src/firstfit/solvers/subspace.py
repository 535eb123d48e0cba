"""Solving (K + alpha I) c = y for many alphas in one growing subspace.

Each step adds the preconditioned residual to an orthonormal basis and takes the best solution in its span.
That does at least as well as conjugate gradients, lets the preconditioner change, and hands all that was
learned to the next alpha. Residuals are in float64 whatever the precision of the preconditioner.
"""

from collections.abc import Callable

import numpy as np

from firstfit.arrays import Floats
from firstfit.solvers.triangle import Triangle

TOLERANCE = 1e-6
"""The residual's length, as a share of the target's."""
CAPACITY = 200
GRACE = 4
"""Steps before the pace is judged."""


class Subspace:
    def __init__(self, matrix: Triangle) -> None:
        self._matrix = matrix
        self._basis, self._images = np.empty((2, CAPACITY, matrix.size))
        self._projection = np.empty((CAPACITY, CAPACITY))
        self._size = 0
        self.steps = 0

    def solve(self, y: Floats, alpha: float, precondition: Callable[[Floats], Floats], steps: int) -> Floats | None:
        """The solution, or None as soon as it is not on course to be found in so many steps."""
        solution, residual = np.zeros(len(y)), y.copy()
        goal, lengths = TOLERANCE * np.linalg.norm(y), []
        for step in range(steps + 1):
            basis, size = self._basis[: self._size], self._size
            weights = np.linalg.solve(self._projection[:size, :size] + alpha * np.eye(size), basis @ residual)
            change = weights @ basis
            solution += change
            residual -= weights @ self._images[:size] + alpha * change
            lengths.append(np.linalg.norm(residual))
            if lengths[-1] <= goal:
                return solution
            due = max(lengths) * (goal / max(lengths)) ** ((step - GRACE) / (steps - GRACE))
            if not min(lengths[-GRACE:]) <= due:
                break
            self.steps += 1
            self._extend(precondition(residual / lengths[-1]).astype(np.float64))
        return None

    def _extend(self, direction: Floats) -> None:
        # A full basis starts afresh: the solution so far is not kept in it.
        size = self._size % min(CAPACITY, self._matrix.size)
        for _ in range(2):
            direction -= (self._basis[:size] @ direction) @ self._basis[:size]
        length = np.linalg.norm(direction)
        if 0 < length < np.inf:
            self._basis[size] = direction / length
            self._images[size] = self._matrix.times(self._basis[size])
            column = self._basis[: size + 1] @ self._images[size]
            self._projection[size, : size + 1] = self._projection[: size + 1, size] = column
            self._size = size + 1
