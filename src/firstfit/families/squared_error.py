"""What least squares and ridge have in common."""

from collections.abc import Sequence

import numpy as np

from firstfit.families.family import Cost, Fit, Options, Setting, Shape, Training
from firstfit.families.linear import LinearFamily, function_count, linear_fit, row_weights, stored_bytes


class SquaredErrorFamily(LinearFamily):
    """A setting without `alpha` has no penalty. Classes are fitted as indicators of -1 and +1."""

    def fit(self, training: Training, settings: Sequence[Setting], options: Options) -> Fit:
        from firstfit.solvers.ridge import ridge_path

        if training.classes:
            favoured = np.arange(training.classes)[-function_count(training.classes) :]
            targets = np.where(training.y[:, None] == favoured, np.int8(1), np.int8(-1))
        else:
            targets = training.y[:, None]
        alphas = [setting.get("alpha", 0.0) for setting in settings]
        centre, at_centre, path = ridge_path(training.x, targets, row_weights(training), alphas)
        models = [(at_centre, coefficients) for coefficients in path]
        return linear_fit(training, centre, models, np.ones(len(settings), bool))

    def cost(self, shape: Shape, settings: Sequence[Setting], options: Options) -> Cost:
        functions = function_count(shape.classes)
        width = shape.columns + functions
        side = min(shape.rows, width)
        cells = shape.rows * width
        seconds = 1e-3 + cells * (8e-9 + 4e-11 * side) + 3e-10 * side**3 + 4e-9 * shape.rows * len(settings)
        # Tall tables are read in blocks; the factorizations copy a block or a wide table several times.
        factors = 80 * min(cells, 2**18 + 5 * width**2) + 80 * side**2
        size = factors + shape.rows * (24 + 2 * functions) + stored_bytes(shape, len(settings))
        return Cost(seconds, 4 + size / 2**20)
