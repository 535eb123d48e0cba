"""Kernel SVMs, one class against one.

A fit has LIBSVM's layout. The support vectors of all settings are `points`, sorted by class. Each point has
one beta for each other class, in the order of those classes.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from firstfit.arrays import Floats, Ints
from firstfit.families.family import Cost, Family, Fit, Options, Predictions, Setting, Shape, Training
from firstfit.families.parameters import KERNEL_METHOD
from firstfit.families.svm import CITATION, START_SECONDS, Pair, largest_pair, overhead_mb, pairs_of, vote
from firstfit.solvers.kernels import Kernel, Kind, kernel_sums, settings_by_kernel
from firstfit.solvers.svm_problem import PRECOMPUTED_ROWS, Solutions, affordable_rank

EXACT_ROWS = 50_000
LANDMARKS = 1_000
_SMALL_PAIR = 20_000
"""Up to this many rows the exact solution is the quicker, so `auto` takes it for such a pair of classes."""


class KernelSvm(Family):
    kind: Kind
    citation = CITATION
    tasks = ("classification",)
    options = (KERNEL_METHOD,)

    def approximation(self, shape: Shape, options: Options) -> str | None:
        if shape.rows <= _exact_pair_rows(shape, options):
            return None
        return f"Nyström, {min(LANDMARKS, shape.rows):,} landmarks"

    def fit(self, training: Training, settings: Sequence[Setting], options: Options) -> Fit:
        kernels = [Kernel.of(self.kind, setting) for setting in settings]
        cs = np.array([float(setting["C"]) for setting in settings])
        groups = settings_by_kernel(kernels)
        grids = [(kernel, np.unique(cs[positions])) for kernel, positions in groups.items()]
        places = [np.unique(cs[positions], return_inverse=True)[1] for positions in groups.values()]

        betas = np.zeros((len(settings), training.classes - 1, len(training.x)))
        intercepts = np.zeros((len(settings), math.comb(training.classes, 2)))
        converged = np.ones(len(settings), bool)
        for number, (pair, results) in enumerate(_solve_pairs(training, grids, options)):
            for positions, place, (rows, solutions) in zip(groups.values(), places, results, strict=True):
                opponent = np.where(training.y[rows] == pair.first, pair.second - 1, pair.first)
                betas[np.array(positions)[:, None], opponent, rows] = solutions.betas[place]
                intercepts[positions, number] = solutions.intercepts[place]
                converged[positions] &= solutions.converged[place]

        support = np.flatnonzero(betas.any(axis=(0, 1)))
        support = support[np.argsort(training.y[support], kind="stable")]
        shared = {"points": training.x[support], "labels": training.y[support], "rows": support}
        each = [
            {"kernel": kernel.to_array(), "betas": own.take(support, axis=1), "intercepts": offsets}
            for kernel, own, offsets in zip(kernels, betas, intercepts, strict=True)
        ]
        return Fit(shared, each, converged)

    def predict(self, fit: Fit, x: Floats) -> Predictions:
        classes = len(fit.each[0]["betas"]) + 1
        kernels = [Kernel.from_array(self.kind, own["kernel"]) for own in fit.each]
        intercepts = np.stack([own["intercepts"] for own in fit.each])[:, :, None]
        bounds = pairwise(np.searchsorted(fit.shared["labels"], range(classes + 1)))
        by_class = [
            (fit.shared["points"][a:b], np.stack([own["betas"][:, a:b] for own in fit.each])) for a, b in bounds
        ]
        first, second = np.triu_indices(classes, 1)

        def decide(rows: Floats) -> Floats:
            decisions = np.repeat(intercepts, len(rows), axis=2)
            for label, (points, betas) in enumerate(by_class):
                sums = kernel_sums(rows, points, kernels, betas)
                decisions[:, (first == label) | (second == label)] += sums
            return decisions

        return vote(x, len(fit.each), classes, decide)

    def keep(self, fit: Fit, index: int) -> Fit:
        own = fit.each[index]
        used = own["betas"].any(axis=0)
        shared = {name: values[used] for name, values in fit.shared.items()}
        return Fit(shared, [{**own, "betas": own["betas"][:, used]}], fit.converged[[index]])

    def cost(self, shape: Shape, settings: Sequence[Setting], options: Options) -> Cost:
        rows, classes, count = shape.rows, shape.classes, len(settings)
        kernels = len({Kernel.of(self.kind, setting) for setting in settings})
        exact_rows = _exact_pair_rows(shape, options)
        pair_rows, visits = 2 * rows / classes, rows * (classes - 1)
        entry = 1 + shape.columns / 30  # Nanoseconds for one kernel value.
        if pair_rows <= exact_rows:
            fitting = visits * (pair_rows * (kernels * entry + count * (0.3 + pair_rows / 20_000)) + 100 * count)
            predicting = rows**2 * (kernels + entry + count * classes / 30) / 2
        else:
            newton = math.comb(classes, 2) * count * 4e8 * min(1, pair_rows / LANDMARKS) ** 3
            fitting = newton + visits * kernels * LANDMARKS * 20 * entry
            predicting = rows * LANDMARKS * (kernels + entry) * classes / 2

        exact = min(rows, exact_rows)
        solving_mb = max(_exact_mb(exact, shape.columns), _approximate_mb(rows) if rows > exact else 0)
        # The solvers copy the rows of an exact pair or of a sample, and each setting has its betas.
        copies = shape.columns * (rows + 6 * min(rows, max(exact, _SMALL_PAIR)))
        copies += rows * (20 + count * (3 * (classes - 1) + 4))
        memory_mb = solving_mb + 8 * copies / 2**20 + overhead_mb(shape, count)
        return Cost(START_SECONDS + (fitting + predicting) / 1e9, memory_mb)


def _exact_mb(rows: float, columns: int) -> float:
    """The cache of rows, all products if they are taken at once, and a low-rank factor with its copies."""
    cache = min(Training.memory_mb * 2**20, 6 * rows * (rows + 24))
    products = 8 * min(rows, max(PRECOMPUTED_ROWS * (columns >= 100), columns)) ** 2
    return (cache + products + 8 * 7 * rows * (affordable_rank(int(rows)) + 64)) / 2**20


def _approximate_mb(rows: int) -> float:
    """The sample's kernel values, and a Hessian for each value of C in hand."""
    return 350 * min(1, rows / LANDMARKS) ** 2


def _exact_pair_rows(shape: Shape, options: Options) -> float:
    """The most rows that a pair of classes may have to be solved exactly."""
    method = options.get("method", "auto")
    if method == "auto":
        return math.inf if shape.rows <= EXACT_ROWS else _SMALL_PAIR * (shape.classes > 2)
    return math.inf if method == "exact" else 0


def _solve_pairs(
    training: Training, grids: Sequence[tuple[Kernel, Floats]], options: Options
) -> Iterator[tuple[Pair, list[tuple[Ints, Solutions]]]]:
    """For each pair and kernel, the solutions and the training rows that their betas belong to."""
    exact_rows = _exact_pair_rows(training.whole, options)
    if exact_rows:
        from firstfit.solvers.svm_exact import ExactSolver

        solver = ExactSolver(
            int(min(largest_pair(training), exact_rows)), training.memory_mb, math.comb(training.classes, 2)
        )
    for pair in pairs_of(training):
        # A fold's pair is judged by its size in the whole, so that the folds and the final fit agree.
        if len(pair.rows) * max(1, training.whole.rows / len(training.x)) <= exact_rows:
            yield pair, [(pair.rows, found) for found in solver.solve(pair.x, pair.signed_weights, grids)]
        else:
            from firstfit.solvers.svm_nystroem import solve_approximately

            results = [solve_approximately(k, pair.x, pair.signed_weights, cs, LANDMARKS) for k, cs in grids]
            yield pair, [(pair.rows[landmarks], found) for landmarks, found in results]
