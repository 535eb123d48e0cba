"""Exercises 23.4 and 23.5, on `curve`."""

import numpy as np

from firstfit.arrays import Floats
from firstfit.data.generators import CURVE_RANGE, curve_truth
from firstfit.scoring.metrics import score
from firstfit.scoring.outputs import Outputs
from firstfit.textbook.study import SPLITS, Study
from firstfit.textbook.topics import Row, Topic

ALONG_CURVE = np.linspace(*CURVE_RANGE, 601)[:, None]


def knn_regression(study: Study) -> Topic:
    knn = study.sweep("knn")
    others = {f"validation_{metric}": knn.scores(metric, "validation") for metric in ("mae", "r2")}
    rows = [
        row | {name: values[index] for name, values in others.items()} for index, row in enumerate(knn.table("mse"))
    ]
    chosen = knn.chosen("mse")
    drawn = sorted({0, chosen, len(rows) - 1}, reverse=True)
    return Topic(
        rows[::-1],
        {"curve": study.facts, "chosen": rows[chosen], "drawn": [rows[index] for index in drawn]},
        study.drawn
        | {
            "along": ALONG_CURVE[:, 0],
            "truth": curve_truth(ALONG_CURVE[:, 0]),
            "fits": np.array([knn.predict(index, ALONG_CURVE) for index in drawn]),
        },
    )


def r_squared(study: Study) -> Topic:
    knn, linear, mean = study.sweep("knn"), study.sweep("least_squares"), study.y().mean()
    chosen = knn.chosen("mse")

    def models(x: Floats) -> dict[str, Floats]:
        line = linear.predict(0, x)
        return {
            "knn": knn.predict(chosen, x),
            "least_squares": line,
            "mean": np.full(len(x), mean),
            "mirrored": 2 * mean - line,
        }

    predictions = {
        split: {"perfect": study.y(split), "truth": curve_truth(study.x(split)[:, 0])} | models(study.x(split))
        for split in SPLITS
    }
    table = [
        {"model": name}
        | {f"{split}_r2": score("r2", study.y(split), Outputs(predictions[split][name])) for split in SPLITS}
        | _variance_split(study.y(), predictions["train"][name])
        for name in predictions["train"]
    ]
    at_points = {f"{name}_at_points": values for name, values in models(study.drawn["x"]).items()}
    numbers = {"k": knn.settings[chosen]["k"], "variance": study.y().var()}
    return Topic(table, numbers, models(ALONG_CURVE) | at_points)


def _variance_split(y: Floats, predicted: Floats) -> Row:
    """Three terms that add up to the variance of y."""
    explained, residual = predicted - y.mean(), y - predicted
    return {
        "explained": np.mean(explained**2),
        "residual": np.mean(residual**2),
        "cross": 2 * np.mean(explained * residual),
    }
