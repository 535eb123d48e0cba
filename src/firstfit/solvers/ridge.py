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
from firstfit.solvers.row_space import (
    GRAM_CONDITION,
    RANK_TOLERANCE,
    row_blocks,
    row_space,
    triangular_factor,
    upper_triangle,
    weighted_mean,
)


@dataclass(frozen=True)
class Design:
    """A problem without an intercept, whose rows need not be in memory together."""

    rows: int
    columns: int
    block: Callable[[slice], Floats]
    """Some rows, with their targets in further columns."""
    offsets: Floats
    """The length that centring took from each column."""
    null: Floats
    """A unit vector that centring made orthogonal to all columns and targets, or zeros."""

    def blocks(self) -> Iterator[Floats]:
        return map(self.block, row_blocks(self.rows, self.columns))


def ridge_path(
    x: Floats, targets: Array, weights: Floats, alphas: Sequence[float]
) -> tuple[Floats, Floats, list[Floats]]:
    """The means of `x` and of `targets` (rows, functions), and each alpha's W (functions, columns)."""
    centre, mean, roots = weighted_mean(x, weights), weighted_mean(targets, weights), np.sqrt(weights)

    def block(rows: slice) -> Floats:
        both = np.empty((len(roots[rows]), len(centre) + len(mean)))
        np.subtract(x[rows], centre, out=both[:, : len(centre)])
        np.subtract(targets[rows], mean, out=both[:, len(centre) :])
        both *= roots[rows, None]
        return both

    length = np.linalg.norm(roots)
    return (
        centre,
        mean,
        solve_path(Design(len(x), len(centre), block, centre * length, roots / length), alphas),
    )


def solve_path(design: Design, alphas: Sequence[float], condition: float = GRAM_CONDITION) -> list[Floats]:
    """Each alpha's W. The Gram matrix is trusted up to the given condition number."""
    values, solve = _column_gram(design) if design.rows > design.columns else _row_gram(design)
    # As in `row_space`, what is left of a large offset is rounding.
    noise = 1e-20 * np.max(design.offsets**2, initial=0)
    floor = values.max(initial=0) / condition + noise - values.min(initial=np.inf)
    solutions = {alpha: solve(alpha) for alpha in alphas if alpha > floor}
    if delicate := [alpha for alpha in alphas if alpha not in solutions]:
        solutions.update(zip(delicate, _orthogonal_path(design, delicate), strict=True))
    return [np.ascontiguousarray(solutions[alpha].T) for alpha in alphas]


def _column_gram(design: Design) -> tuple[Floats, Callable[[float], Floats]]:
    gram = np.asarray(sum(block.T @ block for block in design.blocks()))[: design.columns]
    values, vectors = np.linalg.eigh(gram[:, : design.columns])
    # The solution of least norm has no part in directions that the rows lack.
    absent = _absent_directions(design, np.sqrt(gram.diagonal()), values, vectors)
    values, vectors = values[absent:], vectors[:, absent:]
    projected = vectors.T @ gram[:, design.columns :]
    return values, lambda alpha: vectors @ (projected / (values + alpha)[:, None])


def _absent_directions(design: Design, lengths: Floats, values: Floats, vectors: Floats) -> int:
    """How many of the first eigenvectors are exact collinearities, as one-hot columns have, by the rows themselves."""
    count = int(np.count_nonzero(values < 1e-13 * values.max(initial=0)))
    # Among columns of very unlike lengths, a short one would pass for none.
    if not count or (shortest := lengths[lengths > 0].min()) < 1e-4 * lengths.max():
        return 0
    squares = sum(np.square(block[:, : design.columns] @ vectors[:, :count]).sum() for block in design.blocks())
    return count if squares < (RANK_TOLERANCE * shortest) ** 2 else 0


def _row_gram(design: Design) -> tuple[Floats, Callable[[float], Floats]]:
    x, targets = np.hsplit(design.block(slice(None)), [design.columns])
    gram = x @ x.T
    # The targets have no part in the null direction, so any eigenvalue will do for it.
    values, vectors = np.linalg.eigh(gram + gram.diagonal().mean() * np.outer(design.null, design.null))
    projected = vectors.T @ targets
    return values, lambda alpha: x.T @ (vectors @ (projected / (values + alpha)[:, None]))


def _orthogonal_path(design: Design, alphas: Sequence[float]) -> Iterator[Floats]:
    x, targets = np.hsplit(triangular_factor(design.blocks()), [design.columns])
    space = row_space(x, design.offsets)
    rank = len(space.core)
    reduced = np.hstack([space.core, space.left.T @ targets])
    for alpha in alphas:
        factor = upper_triangle(np.vstack([reduced, np.sqrt(alpha) * np.eye(*reduced.shape)]))
        yield space.basis @ np.linalg.solve(factor[:rank, :rank], factor[:rank, rank:])
