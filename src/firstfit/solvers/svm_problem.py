"""What the two-class SVM solvers take and give, and the sizes that choose between them.

A problem is rows x with `signed_weights`: each row's class, +1 or -1, times the weight of its errors. It is
solved for several values of C, distinct and rising.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from firstfit.arrays import Bools, Floats, Ints
from firstfit.solvers.kernels import Kernel

PRECOMPUTED_ROWS = 4096
"""Up to this many rows, the products of a table with many dense columns are all taken at once."""
WHOLE_ROWS = 384
"""Up to this many rows, the whole kernel matrix is made at once and is the one working set."""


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

    def take(self, places: Ints) -> "Solutions":
        return Solutions(self.betas[places], self.intercepts[places], self.converged[places])

    def put(self, places: Ints, found: "Solutions") -> None:
        self.betas[places], self.intercepts[places] = found.betas, found.intercepts
        self.converged[places] = found.converged


def computable(kernels: Sequence[Kernel], x: Floats) -> list[bool]:
    """Whether float64 holds each of these kernels of one kind.

    It does not if a polynomial overflows, or if rounding swamps short distances.
    """
    with np.errstate(over="ignore"):
        if kernels[0].kind != "rbf":
            longest = x[np.vecdot(x, x).argmax(), None]
            return [bool(kernel.diagonal(longest)[0] < 1e100) for kernel in kernels]
        spans = np.ptp(x, axis=0)
        return [bool(kernel.gamma * (spans @ spans) < 1e13) for kernel in kernels]


def is_wide(rows: float, columns: int) -> bool:
    """With about as many columns as rows a plane separates the classes, which is the dual's easy case."""
    return columns >= max(100, rows / 2)


def affordable_rank(rows: int) -> int:
    """The most columns that a factor of the kernel matrix may have for the interior-point method."""
    return rows if rows <= 1500 else max(300, math.isqrt(4_000_000_000 // rows))
