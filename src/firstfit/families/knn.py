"""k nearest neighbours: one search at the largest k serves the whole grid."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from firstfit.arrays import Floats, Ints
from firstfit.families.family import (
    Cost,
    Family,
    Fit,
    Option,
    Options,
    Parameter,
    Predictions,
    Setting,
    Shape,
    Training,
)

TUNING_SECONDS = 2 * 3600
"""Tuning takes fewer rows if it would cost more than this on one core."""
BLOCK_CELLS = 2**21


class NearestNeighbours(Family):
    name = "knn"
    title = "k nearest neighbours"
    method = "k nearest neighbours by Euclidean distance"
    citation = (
        "Cover, T. M. and Hart, P. E. (1967). Nearest neighbor pattern classification. "
        "IEEE Transactions on Information Theory, 13, 21–27"
    )
    tasks = ("classification", "regression")
    parameters = (
        Parameter(
            "k",
            tuple(range(1, 21)),
            "The number of neighbours.",
            simpler="larger",
            whole=True,
            counts_rows=True,
        ),
    )
    options = (
        Option(
            "ties",
            ("nearest", "first_class"),
            "A tied vote goes to the tied class with the nearest neighbour, or to the first tied class.",
        ),
    )
    score_kind = "votes"

    def fit(self, training: Training, settings: Sequence[Setting], options: Options) -> Fit:
        from firstfit.solvers import nearest, neighbour_tree

        ks = [min(int(setting["k"]), len(training.x)) for setting in settings]
        x, y = _plain(training.x), training.y
        rows = nearest.reachable_rows(x, max(ks))
        if len(rows) < len(x):
            x, y = x[rows], y[rows]
        shared = neighbour_tree.build(x)._asdict() if _tree_pays(*x.shape) else {"x": x}
        shared["y"] = y.astype(np.int32 if training.classes else np.float64)
        if training.classes:
            weights = training.class_weights
            shared["class_weights"] = np.ones(training.classes) if weights is None else weights
            shared["nearest_wins"] = np.array(options.get("ties", "nearest") == "nearest")
        return Fit(shared, [{"k": np.array(k)} for k in ks], np.ones(len(ks), bool))

    def predict(self, fit: Fit, x: Floats) -> Predictions:
        from firstfit.solvers.votes import vote

        ks, y = np.array([int(model["k"]) for model in fit.each]), fit.shared["y"]
        values = np.empty((len(ks), len(x)), y.dtype)
        if "class_weights" not in fit.shared:
            for rows, neighbours in _neighbours(fit, x, int(ks.max())):
                values[:, rows] = (y[neighbours].cumsum(axis=1)[:, ks - 1] / ks).T
            return Predictions(values, None)
        weights, nearest_wins = fit.shared["class_weights"], bool(fit.shared["nearest_wins"])
        counts = np.empty((*values.shape, len(weights)), np.min_scalar_type(ks.max()))
        for rows, neighbours in _neighbours(fit, x, int(ks.max())):
            vote(y[neighbours], ks, weights, nearest_wins, values[:, rows], counts[:, rows])
        return Predictions(values, counts)

    def cost(self, shape: Shape, settings: Sequence[Setting], options: Options) -> Cost:
        k = max(setting["k"] for setting in settings)
        outputs = len(settings) * (8 + shape.classes * np.min_scalar_type(int(k)).itemsize)
        seconds = shape.rows * (_query_seconds(shape) + 2e-7 * k + 1e-9 * k**2 + 1e-9 * outputs)
        blocks = 48 * min(shape.rows * (k + shape.columns), BLOCK_CELLS) + 8192 * min(shape.rows, 2048 + 4 * k)
        size = shape.rows * (26 * shape.columns + 64 + outputs) + blocks
        return Cost(1e-3 + seconds, 4 + size / 2**20)

    def tuning_rows(self, shape: Shape, options: Options) -> int:
        rows = shape.rows
        while rows * _query_seconds(replace(shape, rows=rows)) > TUNING_SECONDS:
            # The next smaller number with two significant digits.
            unit = 10 ** (len(str(rows - 1)) - 2)
            rows = (rows - 1) // unit * unit
        return rows

    def approximation(self, shape: Shape, options: Options) -> str | None:
        rows = self.tuning_rows(shape, options)
        return f"tuned on {rows:,} rows" if rows < shape.rows else None


def _tree_pays(rows: int, columns: int) -> bool:
    return 0 < columns < 30 and _tree_seconds(columns) < _product_seconds(rows, columns)


def _tree_seconds(columns: int) -> float:
    """For one query among rows that fill all their dimensions, which is the tree's worst case."""
    return 1e-6 + 2e-7 * 1.75**columns


def _product_seconds(rows: int, columns: int) -> float:
    return 1e-6 + 2e-8 * columns + rows * (3.5e-10 + 1.5e-11 * columns)


def _query_seconds(shape: Shape) -> float:
    if _tree_pays(shape.rows, shape.columns):
        return _tree_seconds(shape.columns)
    return _product_seconds(shape.rows, shape.columns)


def _plain(x: Floats) -> Floats:
    """The one type of array that the searches are compiled for."""
    return np.require(x, np.float64, ["C", "W"])


def _neighbours(fit: Fit, x: Floats, k: int) -> Iterator[tuple[slice, Ints]]:
    from firstfit.solvers import neighbour_product, neighbour_tree

    step = max(1, BLOCK_CELLS // (k + x.shape[1]))
    for start in range(0, len(x), step):
        rows = slice(start, start + step)
        queries = _plain(x[rows])
        if "x" in fit.shared:
            yield rows, neighbour_product.search(fit.shared["x"], queries, k)
        else:
            tree = neighbour_tree.Tree(*(fit.shared[name] for name in neighbour_tree.Tree._fields))
            yield rows, neighbour_tree.search(tree, queries, k)


FAMILY = NearestNeighbours()
