"""The prediction that ignores every column."""

from collections.abc import Sequence

import numpy as np

from firstfit.arrays import Floats
from firstfit.families.family import Cost, Family, Fit, Options, Predictions, Setting, Shape, Training


class Baseline(Family):
    name = "baseline"
    title = "baseline"
    method = "a baseline that predicts the same for every row"
    tasks = ("classification", "regression")
    score_kind = "votes"

    def fit(self, training: Training, settings: Sequence[Setting], options: Options) -> Fit:
        if training.classes:
            counts = np.bincount(training.y, minlength=training.classes)
            # Class weights give every class the same total, and the first wins a tie.
            label = counts.argmax() if training.class_weights is None else 0
            shared = {"value": np.array(label), "votes": counts.astype(np.min_scalar_type(counts.max()))}
        else:
            shared = {"value": np.array(training.y.mean())}
        return Fit(shared, [{} for _ in settings], np.ones(len(settings), bool))

    def predict(self, fit: Fit, x: Floats) -> Predictions:
        shape = (len(fit.each), len(x))
        votes = fit.shared.get("votes")
        scores = None if votes is None else np.tile(votes, (*shape, 1))
        return Predictions(np.full(shape, fit.shared["value"]), scores)

    def cost(self, shape: Shape, settings: Sequence[Setting], options: Options) -> Cost:
        size = shape.rows * (16 + 4 * shape.classes)
        return Cost(seconds=1e-4 + 5e-10 * size, memory_mb=1 + size / 2**20)


FAMILY = Baseline()
