"""The feature map behind the kernel ⟨x, y⟩², what it does to two rings, what it costs, and Mercer's condition."""

import math
from typing import Any

import numpy as np
import sympy

from firstfit.arrays import Floats
from firstfit.fitting.sweep import Fitted
from firstfit.solvers.kernels import Kernel
from firstfit.textbook.lines import fewest_mistakes
from firstfit.textbook.study import GRID_STEPS, Study, as_images, fit_classes, grid_points
from firstfit.textbook.topics import Topic

EXAMPLE_PAIRS = (((1, 2), (3, 4)), ((2, -1), (1, 2)), ((-3, 1), (2, 0.5)))
RING_POINTS = 200
RING_RADII = np.array([1.0, 2.0])
RING_THICKNESS = 0.4
COSTED_ROWS = 1000
COSTED_SHAPES = ((2, 2), (2, 5), (10, 3), (10, 5), (100, 2), (784, 3))
MERCER_POINTS = 100
MERCER_KERNELS = {"linear": Kernel("linear"), "poly": Kernel("poly", 0.5, 3, 1), "rbf": Kernel("rbf", 0.5)}


def psi(x0: Any, x1: Any) -> list[Any]:
    """Of numbers, arrays or symbols."""
    return [x0**2, x1**2, x0 * x1, x1 * x0]


def kernel_trick() -> Topic:
    x, y = sympy.symbols("x_0 x_1"), sympy.symbols("y_0 y_1")
    mapped = sympy.expand(sympy.Matrix(psi(*x)).dot(sympy.Matrix(psi(*y))))
    kernel = sympy.Matrix(x).dot(sympy.Matrix(y)) ** 2
    return Topic(
        [
            dict(zip(("x0", "x1", "y0", "y1"), (*a, *b), strict=True))
            | {"mapped": np.dot(psi(*a), psi(*b)), "kernel": np.dot(a, b) ** 2}
            for a, b in EXAMPLE_PAIRS
        ],
        {
            "expanded": sympy.latex(mapped),
            "factored": sympy.latex(sympy.factor(mapped)),
            "difference": sympy.latex(sympy.expand(mapped - kernel)),
        },
    )


def rings(seed: int) -> Topic:
    random = np.random.RandomState([seed, 2])
    y = np.arange(RING_POINTS) % 2
    radii = RING_RADII[y] + RING_THICKNESS * random.uniform(-0.5, 0.5, RING_POINTS)
    angles = random.uniform(0, 2 * np.pi, RING_POINTS)
    x = radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    mapped, grid = np.column_stack(psi(*x.T)), grid_points(np.stack([GRID_STEPS, GRID_STEPS]))
    explicit = fit_classes("svm_linear", [{"C": 100}], mapped, y)
    implicit = fit_classes("svm_poly", [{"C": 100, "gamma": 1, "degree": 2, "coef0": 0}], x, y)
    decisions = {"mapped": _decisions(explicit, mapped), "kernel": _decisions(implicit, x)}
    mistakes = {name: np.sum((f > 0) != y) for name, f in decisions.items()}
    # The plane in feature space, where it cuts the slice x0·x1 = 0.
    squares = grid_points(np.stack([GRID_STEPS + 3, GRID_STEPS + 3]))
    return Topic(
        [
            {"classifier": name, "mistakes": count}
            for name, count in ({"best_line": fewest_mistakes(x, y).mistakes[0]} | mistakes).items()
        ],
        {"points": RING_POINTS, "decision_difference": np.abs(np.subtract(*decisions.values())).max()},
        {
            "x": x,
            "y": y,
            "steps": GRID_STEPS,
            "in_plane": as_images(_decisions(implicit, grid)),
            "square_steps": GRID_STEPS + 3,
            "in_squares": as_images(_decisions(explicit, np.column_stack([squares, 0 * squares]))),
        },
    )


def _decisions(model: Fitted, x: Floats) -> Floats:
    scores = model.predict(x).scores
    assert scores is not None
    return scores[0, :, 1] - scores[0, :, 0]


def kernel_costs() -> Topic:
    """Multiplications to fit a penalized polynomial: fill half of a symmetric matrix, then factor it."""
    table = []
    for columns, degree in COSTED_SHAPES:
        features, rows = math.comb(columns + degree, degree), COSTED_ROWS
        costs = {
            "explicit": rows * features**2 / 2 + features**3 / 6,
            "kernel": rows**2 * columns / 2 + rows**3 / 6,
        }
        cheaper = min(costs, key=costs.__getitem__)
        table.append({"columns": columns, "degree": degree, "features": features} | costs | {"cheaper": cheaper})
    return Topic(table, {"rows": COSTED_ROWS})


def mercer(study: Study) -> Topic:
    x = study.standardize(study.x()[:MERCER_POINTS])
    matrices = {name: kernel.matrix(x, x) for name, kernel in MERCER_KERNELS.items()}
    matrices["near"] = (np.linalg.norm(x[:, None] - x, axis=2) < 1).astype(float)
    table, arrays = [], {}
    for name, matrix in matrices.items():
        values = np.linalg.eigvalsh(matrix)[::-1]
        rounding = len(x) * np.finfo(float).eps * values[0]
        values = arrays[name] = np.where(np.abs(values) > rounding, values, 0)
        counts = {"positive": np.sum(values > 0), "zero": np.sum(values == 0), "negative": np.sum(values < 0)}
        table.append({"similarity": name, "largest": values[0], "smallest": values[-1]} | counts)
    return Topic(table, {"points": len(x)} | {name: vars(one) for name, one in MERCER_KERNELS.items()}, arrays)
