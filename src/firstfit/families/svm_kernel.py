"""Kernel SVMs, one class against one.

A fit has LIBSVM's layout. The support vectors of all settings are `points`, sorted by class. Each point has
one beta for each other class, in the order of those classes.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np

from firstfit.arrays import Floats, Ints
from firstfit.families.family import Cost, Family, Fit, Options, Predictions, Setting, Shape, Training
from firstfit.families.parameters import KERNEL_METHOD
from firstfit.families.svm import CITATION, START_SECONDS, Pair, largest_pair, over_pairs, overhead_mb, vote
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
        grids = [(kernel, np.unique(cs[positions])) for kernel, positions in settings_by_kernel(kernels).items()]
        distinct = [(kernel, c) for kernel, own in grids for c in own]
        place_of = {setting: place for place, setting in enumerate(distinct)}
        spans = [slice(*ends) for ends in pairwise(accumulate((len(own) for _, own in grids), initial=0))]

        betas = np.zeros((len(distinct), training.classes - 1, len(training.x)))
        intercepts = np.zeros((len(distinct), math.comb(training.classes, 2)))
        converged = np.zeros(intercepts.shape, bool)

        def solve(share: Iterator[Pair]) -> None:
            for pair, results in _solve_pairs(training, share, grids, options):
                opponents = np.where(pair.signed_weights < 0, pair.second - 1, pair.first)
                for span, (used, found) in zip(spans, results, strict=True):
                    betas[span, opponents[used], pair.rows[used]] = found.betas
                    intercepts[span, pair.number], converged[span, pair.number] = found.intercepts, found.converged

        over_pairs(training, solve)
        places = [place_of[setting] for setting in zip(kernels, cs, strict=True)]
        support = np.flatnonzero(betas.any(axis=(0, 1)))
        support = support[np.argsort(training.y[support], kind="stable")]
        shared = {"points": training.x[support], "labels": training.y[support], "rows": support}
        each = [
            {"kernel": kernel.to_array(), "betas": betas[place].take(support, axis=1), "intercepts": intercepts[place]}
            for kernel, place in zip(kernels, places, strict=True)
        ]
        return Fit(shared, each, np.asarray(converged[places].all(axis=1)))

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
            decisions = np.empty((len(kernels), len(first), len(rows)))
            for label, (points, betas) in enumerate(by_class):
                sums = kernel_sums(rows, points, kernels, betas)
                for opponent, pair in enumerate(np.flatnonzero(second == label)):
                    decisions[:, pair] += sums[:, opponent]
                later = slice(*np.searchsorted(first, [label, label + 1]))
                np.add(sums[:, label:], intercepts[:, later], out=decisions[:, later])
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
    training: Training, pairs: Iterator[Pair], grids: Sequence[tuple[Kernel, Floats]], options: Options
) -> Iterator[tuple[Pair, list[tuple[Ints | slice, Solutions]]]]:
    """For each pair and kernel, the solutions and those of the pair's rows that their betas belong to."""
    exact_rows = _exact_pair_rows(training.whole, options)
    if exact_rows:
        from firstfit.solvers.svm_exact import ExactSolver

        most_rows = int(min(largest_pair(training), exact_rows))
        solver = ExactSolver(training.x, grids, training.memory_mb, most_rows, math.comb(training.classes, 2))
    for pair in pairs:
        # A fold's pair is judged by its size in the whole, so that the folds and the final fit agree.
        if len(pair.rows) * max(1, training.whole.rows / len(training.x)) <= exact_rows:
            yield pair, [(slice(None), found) for found in solver.solve(pair.signed_weights, pair.take)]
        else:
            from firstfit.solvers.svm_nystroem import solve_approximately

            x = pair.take(training.x)
            yield pair, [solve_approximately(k, x, pair.signed_weights, cs, LANDMARKS) for k, cs in grids]
