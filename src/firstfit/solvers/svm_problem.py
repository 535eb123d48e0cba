"""What the two-class SVM solvers take and give.

A problem is rows x with `signed_weights`: each row's class, +1 or -1, times the weight of its errors. It is
solved for several values of C, distinct and rising.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from firstfit.arrays import Bools, Floats, Ints

LARGEST_KERNEL_VALUE = 1e100
"""A kernel with larger values is not solved: sums of their squares could overflow."""


@dataclass(frozen=True)
class Solutions:
    """One decision function for each C: K(x, rows) @ beta + intercept, positive for class +1."""

    betas: Floats
    """(values of C, rows): y * alpha, exactly 0 for a row that is no support vector."""
    intercepts: Floats
    converged: Bools

    @classmethod
    def unsolved(cls, count: int, rows: int) -> Self:
        return cls(np.zeros((count, rows)), np.zeros(count), np.zeros(count, bool))

    def take(self, places: list[int]) -> "Solutions":
        return Solutions(self.betas[places], self.intercepts[places], self.converged[places])

    def put(self, places: Ints | list[int], found: "Solutions") -> None:
        self.betas[places], self.intercepts[places] = found.betas, found.intercepts
        self.converged[places] = found.converged
