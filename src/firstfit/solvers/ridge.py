"""Weighted ridge regression for many penalties, least squares among them.

    minimize  sum_i weight_i * |target_i - b - W x_i|²  +  alpha * |W|²

One eigendecomposition of the smaller Gram matrix serves every alpha that leaves it well conditioned. The
others are solved by orthogonal factorizations (Golub and Van Loan, Matrix Computations, chapter 5), which
at alpha = 0 give the solution of least norm.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from firstfit.arrays import Array, Floats
from firstfit.solvers.row_space import GRAM_CONDITION, row_blocks, row_space, triangular_factor, weighted_mean


@dataclass(frozen=True)
class _Problem:
    x: Floats
    targets: Array
    root_weights: Floats
    centre: Floats
    mean: Floats

    def blocks(self) -> Iterator[Floats]:
        """The centred and weighted columns, with the targets beside them."""
        columns, width = len(self.centre), len(self.centre) + len(self.mean)
        for rows in row_blocks(len(self.x), width):
            block = np.empty((len(self.root_weights[rows]), width))
            np.subtract(self.x[rows], self.centre, out=block[:, :columns])
            np.subtract(self.targets[rows], self.mean, out=block[:, columns:])
            block *= self.root_weights[rows, None]
            yield block

    @property
    def offsets(self) -> Floats:
        return self.centre * np.linalg.norm(self.root_weights)


def ridge_path(
    x: Floats, targets: Array, weights: Floats, alphas: Sequence[float]
) -> tuple[Floats, Floats, list[Floats]]:
    """The means of `x` and of `targets` (rows, functions), and each alpha's W (functions, columns)."""
    problem = _Problem(
        x, targets, np.sqrt(weights), weighted_mean(x, weights), weighted_mean(targets, weights)
    )
    values, solve = _column_gram(problem) if len(x) > x.shape[1] else _row_gram(problem)
    # As in `row_space`, what is left of a large offset is rounding.
    noise = 1e-20 * np.max(problem.offsets**2, initial=0)
    floor = values.max(initial=0) / GRAM_CONDITION + noise - values.min(initial=np.inf)
    solutions = {alpha: solve(alpha) for alpha in alphas if alpha > floor}
    if delicate := [alpha for alpha in alphas if alpha not in solutions]:
        solutions.update(zip(delicate, _orthogonal_path(problem, delicate), strict=True))
    return problem.centre, problem.mean, [np.ascontiguousarray(solutions[alpha].T) for alpha in alphas]


def _column_gram(problem: _Problem) -> tuple[Floats, Callable[[float], Floats]]:
    columns = len(problem.centre)
    gram = np.asarray(sum(block.T @ block for block in problem.blocks()))
    values, vectors = np.linalg.eigh(gram[:columns, :columns])
    projected = vectors.T @ gram[:columns, columns:]
    return values, lambda alpha: vectors @ (projected / (values + alpha)[:, None])


def _row_gram(problem: _Problem) -> tuple[Floats, Callable[[float], Floats]]:
    (block,) = problem.blocks()
    x, targets = np.hsplit(block, [len(problem.centre)])
    gram = x @ x.T
    # Centring leaves one null direction. The targets have no part in it, so any eigenvalue will do.
    null = problem.root_weights / np.linalg.norm(problem.root_weights)
    values, vectors = np.linalg.eigh(gram + gram.diagonal().mean() * np.outer(null, null))
    projected = vectors.T @ targets
    return values, lambda alpha: x.T @ (vectors @ (projected / (values + alpha)[:, None]))


def _orthogonal_path(problem: _Problem, alphas: Sequence[float]) -> Iterator[Floats]:
    x, targets = np.hsplit(triangular_factor(problem.blocks()), [len(problem.centre)])
    space = row_space(x, problem.offsets)
    rank = len(space.core)
    reduced = np.hstack([space.core, space.left.T @ targets])
    for alpha in alphas:
        factor = np.linalg.qr(np.vstack([reduced, np.sqrt(alpha) * np.eye(*reduced.shape)]), mode="r")
        yield space.basis @ np.linalg.solve(factor[:rank, :rank], factor[:rank, rank:])
