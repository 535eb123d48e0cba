"""The two-class linear SVM, by the method that the table's shape favours."""

import numpy as np

from firstfit.arrays import Floats
from firstfit.solvers.kernels import Kernel
from firstfit.solvers.svm_exact import ExactSolver
from firstfit.solvers.svm_planes import solve_planes
from firstfit.solvers.svm_problem import Solutions, is_wide


def solve_linear(x: Floats, signed_weights: Floats, cs: Floats, memory_mb: float) -> tuple[Floats, Solutions]:
    """The weights w, (values of C, columns), and the rest of the solutions."""
    if not is_wide(*x.shape):
        return solve_planes(x, signed_weights, cs)

    centre = x.mean(axis=0)
    centred = x - centre
    [solutions] = ExactSolver(centred, [(Kernel("linear"), cs)], memory_mb).solve(signed_weights)
    planes = solutions.betas @ centred
    solutions.intercepts[:] -= planes @ centre
    if len(failed := np.flatnonzero(~solutions.converged)):  # Products square the columns' range of scales.
        planes[failed], direct = solve_planes(x, signed_weights, cs[failed])
        solutions.put(failed, direct)
    return planes, solutions
