"""Kernel regression on `curve`, and its limit without a penalty."""

import math

import numpy as np

from firstfit.arrays import Floats
from firstfit.data.generators import CURVE_RANGE, curve_truth
from firstfit.families.family import Shape
from firstfit.families.table import family_named
from firstfit.fitting.sweep import Sweep
from firstfit.solvers.kernels import Kernel
from firstfit.textbook.study import Study
from firstfit.textbook.topics import Topic, spread_over

ALONG = np.linspace(*CURVE_RANGE, 201)
DRAWN_VALUES = 3
FEW_ROWS = 6
MANY_FEATURES = {"alpha": 0, "gamma": 1, "degree": 9, "coef0": 1}


def kernel_regression(study: Study) -> Topic:
    sweep = study.sweep("kernel_ridge_poly")
    solved = sweep.files.converged()
    rows = [row | {"solved": solved[index]} for index, row in enumerate(sweep.table("mse"))]
    chosen = rows[sweep.chosen("mse")]
    degrees, alphas = (spread_over(sorted({row[key] for row in rows}), DRAWN_VALUES) for key in ("degree", "alpha"))
    drawn = [
        [sweep.settings.index(sweep.settings[rows.index(chosen)] | {"degree": n, "alpha": a}) for a in alphas]
        for n in degrees
    ]
    return Topic(
        sorted(rows, key=lambda row: (row["degree"], row["alpha"])),
        {
            "curve": study.facts,
            "chosen": chosen,
            "degrees": degrees,
            "alphas": alphas,
            "approximation": sweep.approximation,
        },
        study.drawn
        | {
            "along": ALONG,
            "truth": curve_truth(ALONG),
            "fits": np.array([[sweep.predict(index, ALONG[:, None]) for index in panel] for panel in drawn]),
        },
    )


def minimum_norm(study: Study) -> Topic:
    """Three routes to one curve through a few rows, beside another curve through them with larger weights."""
    rows = spread_over(np.argsort(study.x()[:, 0]).tolist(), FEW_ROWS)
    along = np.linspace(study.x().min(), study.x().max(), len(ALONG))
    x, queries = study.standardize(study.x()[rows]), study.standardize(along[:, None])
    mean = study.y()[rows].mean()
    y = study.y()[rows] - mean

    kernel, features = Kernel.of("poly", MANY_FEATURES), _features(x)
    shortest = features.T @ np.linalg.solve(features @ features.T, y)
    lowest_degree = np.zeros(features.shape[1])
    lowest_degree[: len(y)] = np.linalg.solve(features[:, : len(y)], y)
    sweep = Sweep(family_named("kernel_ridge_poly"), [MANY_FEATURES], {}, Shape(len(y), 1, 0), weighted=False)
    curves = {
        "minimum_norm": _features(queries) @ shortest,
        "kernel": kernel.matrix(queries, x) @ np.linalg.solve(kernel.matrix(x, x), y),
        "family": sweep.fit(x, y).predict(queries).values[0],
        "lowest_degree": _features(queries) @ lowest_degree,
    }
    return Topic(
        [
            {"route": name, "largest_difference": np.abs(curve - curves["minimum_norm"]).max()}
            for name, curve in curves.items()
        ],
        {
            "rows": len(y),
            "degree": kernel.degree,
            "features": features.shape[1],
            "norm": np.linalg.norm(shortest),
            "lowest_degree_norm": np.linalg.norm(lowest_degree),
        },
        {"x": study.x()[rows, 0], "y": y + mean, "along": along}
        | {name: curve + mean for name, curve in curves.items()},
    )


def _features(x: Floats) -> Floats:
    """The binomial theorem's terms: their inner product is (x·y + 1)ⁿ."""
    degree = MANY_FEATURES["degree"]
    return np.sqrt([math.comb(degree, power) for power in range(degree + 1)]) * x ** np.arange(degree + 1)
