"""A low-rank likeness of a kernel matrix, K ≈ FᵀF, as a preconditioner for K + alpha I.

F comes from randomly pivoted Cholesky (Chen, Epperly, Tropp and Webber, "Randomly pivoted Cholesky: practical
approximation of a kernel matrix with few entry evaluations"), in float32: it only steers the iteration.
"""

from collections.abc import Callable

import numpy as np

from firstfit.arrays import Floats
from firstfit.solvers.kernels import Kernel
from firstfit.solvers.triangle import Triangle, inverse_factor

PIVOTS = 64
ENOUGH = 300
"""Stop once the unexplained trace is this many times the smallest alpha."""
DECAY = 3
"""Or once it falls less than this many times as fast as for a diagonal matrix."""
SHIFT = 3
"""What F leaves out is taken for this multiple of its mean diagonal."""


def largest_rank(rows: int) -> int:
    """Past this, more pivots cost more than the steps that they save."""
    return min(rows // 4, int(16 * rows**0.5))


class LowRank:
    def __init__(self, kernel: Kernel, x: Floats, alpha: float, space: Floats) -> None:
        """`space` is float32, (most pivots, rows), and is overwritten."""
        generator, origin = np.random.default_rng(0), kernel.origin(x)
        right, diagonal = kernel.right(x, origin), kernel.diagonal(x)
        unexplained, rank = diagonal.copy(), 0
        while rank + PIVOTS <= len(space) and (trace := unexplained.sum()) > ENOUGH * alpha:
            # A race of exponential clocks draws in proportion to what is unexplained, without replacement.
            pivots = np.argpartition(-unexplained / generator.exponential(size=len(x)), PIVOTS)[:PIVOTS]
            products = kernel.left(x[pivots], origin) @ right.T
            rows = np.add(kernel.finish(products, out=np.empty_like(products)), 1e-18, dtype=np.float32)
            rows -= space[:rank, pivots].T @ space[:rank]
            try:
                inverse = inverse_factor(rows[:, pivots] + np.diag(2e-6 * diagonal[pivots]))
            except np.linalg.LinAlgError:  # Only rounding is left.
                break
            new = np.matmul(inverse.astype(np.float32), rows, out=space[rank : rank + PIVOTS])
            unexplained = np.maximum(unexplained - np.einsum("ij,ij->j", new, new), 0)
            rank += PIVOTS
            if unexplained.sum() > trace * (1 - DECAY * PIVOTS / len(x)):
                break
        self._factor, self._level = space[:rank], SHIFT * unexplained.mean()
        self._gram, self._cholesky = Triangle(rank, np.float32), Triangle(rank, np.float64)
        for span, panel in self._gram:
            np.matmul(self._factor[span], self._factor[: span.stop].T, out=panel)

    def inverse(self, alpha: float) -> Callable[[Floats], Floats]:
        """Multiplication by (FᵀF + shift I)⁻¹, up to a factor, by Woodbury's identity."""
        self._cholesky.factor(self._gram, np.full(len(self._factor), alpha + self._level))

        def apply(vector: Floats) -> Floats:
            weights = self._cholesky.solve(self._factor @ vector.astype(np.float32))
            return vector - weights.astype(np.float32) @ self._factor

        return apply
