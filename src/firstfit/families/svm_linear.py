"""The linear SVM, one class against one."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from firstfit.arrays import Floats
from firstfit.families.family import (
    Cost,
    Family,
    Fit,
    Options,
    Predictions,
    Setting,
    Shape,
    Training,
    Weights,
)
from firstfit.families.parameters import cost_of_errors, decades
from firstfit.families.svm import CITATION, START_SECONDS, Pair, class_pairs, over_pairs, overhead_mb, vote
from firstfit.solvers.svm_problem import is_wide


class LinearSvm(Family):
    name = "svm_linear"
    title = "linear SVM"
    method = "a linear support vector machine"
    citation = CITATION
    tasks = ("classification",)
    parameters = (cost_of_errors(decades(-2, 3)),)

    def fit(self, training: Training, settings: Sequence[Setting], options: Options) -> Fit:
        from firstfit.solvers.svm_linear import solve_linear

        cs, places = np.unique([float(setting["C"]) for setting in settings], return_inverse=True)
        pairs = math.comb(training.classes, 2)
        planes, intercepts = np.empty((len(cs), pairs, training.x.shape[1])), np.empty((len(cs), pairs))
        converged = np.empty((len(cs), pairs), bool)
        # Only two classes keep their support vectors.
        betas = np.empty((len(cs), len(training.x) if pairs == 1 else 0))

        def solve(share: Iterator[Pair]) -> None:
            for pair in share:
                x = pair.take(training.x)
                planes[:, pair.number], found = solve_linear(x, pair.signed_weights, cs, training.memory_mb)
                intercepts[:, pair.number], converged[:, pair.number] = found.intercepts, found.converged
                if pairs == 1:
                    betas[:] = found.betas

        over_pairs(training, solve)
        shared = {"classes": np.array(training.classes)}
        each = [{"planes": planes[place], "intercepts": intercepts[place]} for place in places]
        if pairs == 1:
            shared["rows"] = np.flatnonzero(betas.any(axis=0))
            for own, place in zip(each, places, strict=True):
                own["betas"] = betas[place, shared["rows"]][None]
        return Fit(shared, each, np.asarray(converged[places].all(axis=1)))

    def predict(self, fit: Fit, x: Floats) -> Predictions:
        planes = np.concatenate([own["planes"] for own in fit.each])
        intercepts = np.stack([own["intercepts"] for own in fit.each])[:, :, None]

        def decide(rows: Floats) -> Floats:
            return (planes @ rows.T).reshape(len(fit.each), -1, len(rows)) + intercepts

        return vote(x, len(fit.each), int(fit.shared["classes"]), decide)

    def keep(self, fit: Fit, index: int) -> Fit:
        shared, own = dict(fit.shared), dict(fit.each[index])
        if "rows" in shared:
            support = own["betas"][0] != 0
            shared["rows"], own["betas"] = shared["rows"][support], own["betas"][:, support]
        return Fit(shared, [own], fit.converged[[index]])

    def weights(self, fit: Fit, index: int) -> Weights:
        contrasts = [(second, first) for first, second in class_pairs(int(fit.shared["classes"]))]
        return Weights(contrasts, fit.each[index]["intercepts"], fit.each[index]["planes"])

    def cost(self, shape: Shape, settings: Sequence[Setting], options: Options) -> Cost:
        rows, columns, classes, count = shape.rows, shape.columns, shape.classes, len(settings)
        # Each row is in classes - 1 pairs. The iterations grow slowly with the rows.
        pair_rows, visits = 2 * rows / classes, rows * (classes - 1)
        if is_wide(pair_rows, columns):
            nanoseconds = visits * pair_rows * (columns / 40 + 3 * count)
        else:
            nanoseconds = count * visits * 2.5 * pair_rows**0.25 * (columns**2 / 25 + 1.5 * columns + 15)
        side = min(rows, columns)
        solving = rows * (columns * (2.6 if classes == 2 else 3.6) + 24 + 3 * count) + 3 * side**2
        if columns > rows or is_wide(0, columns):  # A pair may be wide, and have its products and factors.
            wide_rows = min(rows, 2 * columns)
            solving += 6 * wide_rows**2 + 5 * wide_rows * columns
        planes = 2 * count * math.comb(classes, 2) * (columns + 1)
        memory_mb = 8 * (solving + planes) / 2**20 + overhead_mb(shape, count)
        return Cost(START_SECONDS + nanoseconds / 1e9, memory_mb)


FAMILY = LinearSvm()
