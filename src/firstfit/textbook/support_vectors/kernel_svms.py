"""The workflow's SVMs on `mixture`, by kernel and C."""

import numpy as np

from firstfit.textbook.bayes import Mixture
from firstfit.textbook.study import StoredSweep, Study, as_images, grid_points
from firstfit.textbook.topics import Row, Topic, spread_over

KERNEL_SETTINGS = ("gamma", "degree", "coef0")
DRAWN_COSTS = 4


def kernel_svms(study: Study) -> Topic:
    grid = grid_points(study.axes)
    table: list[Row] = []
    arrays = study.drawn | {
        "axes": study.axes,
        "log_odds": as_images(Mixture.of(study.plan["generator"]).log_odds(grid)),
    }
    kernels = {}
    for kernel in ("linear", "poly", "rbf"):
        sweep = study.sweep(f"svm_{kernel}")
        rows, chosen = _rows(kernel, sweep), sweep.chosen("error")
        # Of a grid with several kernels, the figure shows the one that cross-validation prefers.
        alike = [i for i, row in enumerate(rows) if all(row[key] == rows[chosen][key] for key in KERNEL_SETTINGS)]
        drawn = spread_over(alike, DRAWN_COSTS)
        kernels[kernel] = {
            "chosen": rows[chosen],
            "drawn": [rows[index] for index in drawn],
            "approximation": sweep.approximation,
        }
        scores = [sweep.model(index).predict(study.encode(grid)).scores for index in drawn]
        arrays[kernel] = as_images(np.array([np.diff(one[0])[:, 0] for one in scores if one is not None]))
        table += rows
    return Topic(table, {"kernels": kernels}, arrays)


def _rows(kernel: str, sweep: StoredSweep) -> list[Row]:
    rows = []
    for index, scored in enumerate(sweep.table("error")):
        model = sweep.model(index)
        rows.append(
            {"kernel": kernel, **dict.fromkeys(("C", *KERNEL_SETTINGS))}
            | scored
            | {"support_vectors": len(model.fit.shared["rows"]), "converged": model.converged[0]}
        )
    return rows
