"""The Nyström map: features whose inner products approximate a kernel.

With landmarks L and K(L, L) = R Rᵀ, the features of x are R⁻¹ K(L, x). Williams and Seeger (2001), "Using the
Nyström method to speed up kernel machines".
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.linalg import lapack

from firstfit.arrays import Floats, Ints
from firstfit.solvers.kernels import Kernel

# A landmark is dropped when the others explain all but this share of its own kernel value.
_REDUNDANT = 1e-9


@dataclass(frozen=True)
class NystroemMap:
    kernel: Kernel
    rows: Ints
    """The landmarks' places among the rows that the map was made from."""
    landmarks: Floats
    """(rank, columns)."""
    transform: Floats
    """(rank, rank). A linear model `w` on the features has `transform @ w` as its landmarks' coefficients."""

    @classmethod
    def of(cls, kernel: Kernel, x: Floats, count: int) -> Self:
        """Take the first `count` rows, which are in random order, less those that add nothing."""
        gram = kernel.matrix(x[:count], x[:count])
        lengths = np.sqrt(gram.diagonal())
        lengths[lengths == 0] = 1
        gram /= np.outer(lengths, lengths)
        factor, pivots, rank, _ = lapack.dpstrf(gram.T, tol=_REDUNDANT, overwrite_a=True)
        rows = pivots[:rank] - 1
        inverse = lapack.dtrtri(np.triu(factor[:rank, :rank]))[0] if rank else np.zeros((0, 0))
        return cls(kernel, rows, x[rows], inverse / lengths[rows, None])

    def features(self, x: Floats) -> Floats:
        """(rows, rank)."""
        return self.kernel.matrix(x, self.landmarks) @ self.transform
