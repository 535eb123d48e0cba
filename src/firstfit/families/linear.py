"""What the families that fit one linear function per class or target have in common."""

from collections.abc import Iterable

import numpy as np

from firstfit.arrays import Bools, Floats
from firstfit.families.family import DECISION_DECIMALS, Family, Fit, Predictions, Shape, Training, Weights

BLOCK_CELLS = 2**18


class LinearFamily(Family):
    """Two classes share one function, which favours the second."""

    def predict(self, fit: Fit, x: Floats) -> Predictions:
        classes, centre = int(fit.shared["classes"]), fit.shared["centre"]
        coefficients = np.concatenate([model["coefficients"] for model in fit.each])
        at_centre = np.concatenate([model["at_centre"] for model in fit.each])
        shape = (len(fit.each), len(x))
        values = np.empty(shape, np.int32 if classes else np.float64)
        scores = np.empty((*shape, classes), np.float32)
        step = max(16, BLOCK_CELLS // max(coefficients.shape))
        for start in range(0, len(x), step):
            rows = slice(start, start + step)
            f = coefficients @ (x[rows] - centre).T + at_centre[:, None]
            if classes == 0:
                values[:, rows] = f
                continue
            f.round(DECISION_DECIMALS, out=f)
            if classes == 2:
                values[:, rows] = f > 0
                scores[:, rows, 0], scores[:, rows, 1] = -f / 2, f / 2
            else:
                f = f.reshape(len(fit.each), classes, -1).transpose(0, 2, 1)
                values[:, rows], scores[:, rows] = f.argmax(axis=2), f
        return Predictions(values, scores if classes else None)

    def weights(self, fit: Fit, index: int) -> Weights:
        classes, model = int(fit.shared["classes"]), fit.each[index]
        return Weights(
            contrasts=[(1, 0)] if classes == 2 else [(label, None) for label in range(classes)],
            intercepts=model["at_centre"] - model["coefficients"] @ fit.shared["centre"],
            coefficients=model["coefficients"],
        )


def linear_fit(training: Training, centre: Floats, models: Iterable[tuple[Floats, Floats]], converged: Bools) -> Fit:
    """Each model is its functions' values at `centre`, and their coefficients.

    Measuring from the centre keeps a column's large offset from cancelling the digits of a prediction.
    """
    each = [{"at_centre": at_centre, "coefficients": coefficients} for at_centre, coefficients in models]
    return Fit({"classes": np.array(training.classes), "centre": centre}, each, converged)


def row_weights(training: Training) -> Floats:
    return np.ones(len(training.y)) if training.class_weights is None else training.class_weights[training.y]


def function_count(classes: int) -> int:
    return classes if classes > 2 else 1


def stored_bytes(shape: Shape, settings: int) -> int:
    """The size of the models, of their predictions for every row, and of the blocks that make these."""
    models = 16 * function_count(shape.classes) * shape.columns
    blocks = 32 * min(shape.rows * (shape.columns + settings * function_count(shape.classes)), 8 * BLOCK_CELLS)
    return settings * (models + shape.rows * (8 + 4 * shape.classes)) + blocks
