"""Logistic regression: one function for two classes, multinomial for more."""

from collections.abc import Sequence

import numpy as np

from firstfit.families.family import Cost, Fit, Options, Setting, Shape, Training
from firstfit.families.linear import LinearFamily, function_count, linear_fit, row_weights, stored_bytes
from firstfit.families.parameters import cost_of_errors, decades


class Logistic(LinearFamily):
    name = "logistic"
    title = "logistic regression"
    method = "logistic regression with a penalty on the squared weights"
    citation = (
        "Cox, D. R. (1958). The regression analysis of binary sequences. "
        "Journal of the Royal Statistical Society B, 20, 215–242"
    )
    tasks = ("classification",)
    parameters = (cost_of_errors(decades(-2, 3), infinity_allowed=True),)
    score_kind = "logits"

    def fit(self, training: Training, settings: Sequence[Setting], options: Options) -> Fit:
        from firstfit.solvers.logistic import logistic_path

        costs = [setting["C"] for setting in settings]
        centre, path = logistic_path(training.x, training.y, row_weights(training), costs)
        models = [(solution.at_centre, solution.coefficients) for solution in path]
        return linear_fit(training, centre, models, np.array([solution.converged for solution in path]))

    def cost(self, shape: Shape, settings: Sequence[Setting], options: Options) -> Cost:
        functions = function_count(shape.classes)
        side = min(shape.rows, shape.columns) + 1
        cells = shape.rows * shape.columns
        evaluation = 6e-5 + shape.rows * (3e-10 * side + functions * (6e-9 + 5e-11 * side))
        evaluations = (10 if functions == 1 else 25) * (len(settings) + 2)
        seconds = 2 * evaluations * evaluation + cells * (6e-9 + 3e-11 * side)
        # Wide tables and C = inf need a factorization, which copies its input several times.
        factors = 80 * min(cells, 2**18 + 5 * shape.columns**2)
        curvature = 48 * min((functions * side) ** 2, 2**24) + 16 * min(functions * side * shape.rows, 2**22)
        history = 8 * 100 * functions * side
        size = shape.rows * (8 * side + 48) + factors + curvature + history + stored_bytes(shape, len(settings))
        return Cost(seconds, 8 + size / 2**20)


FAMILY = Logistic()
