"""The metrics, equal to scikit-learn's. One that cannot be computed is NaN.

A study takes thousands of them, and scikit-learn's input checks would cost more than its fits.
A true class past the last column of the outputs is one that training did not have.
"""

from collections.abc import Callable

import numpy as np

from firstfit.arrays import Array, Bools, Floats
from firstfit.scoring.outputs import Outputs

PROBABILITY_FLOOR = 1e-15

METRIC_TITLES = {
    "error": "error rate",
    "balanced_error": "balanced error rate",
    "auc": "AUC",
    "cross_entropy": "cross entropy",
    "mse": "mean squared error",
    "mae": "mean absolute error",
    "r2": "R²",
}


def mistakes(truth: Array, outputs: Outputs) -> Floats:
    return (outputs.values != truth).astype(float)


def surprises(truth: Array, outputs: Outputs) -> Floats:
    if outputs.probabilities is None:
        return np.full(len(truth), np.nan)
    known = truth < outputs.probabilities.shape[1]
    of_truth = outputs.probabilities[np.arange(len(truth)), truth * known] * known
    return -np.log(np.maximum(of_truth, PROBABILITY_FLOOR))


def squared_errors(truth: Array, outputs: Outputs) -> Floats:
    return (outputs.values - truth) ** 2


def absolute_errors(truth: Array, outputs: Outputs) -> Floats:
    return np.abs(outputs.values - truth)


ROW_LOSSES: dict[str, Callable[[Array, Outputs], Floats]] = {
    "error": mistakes,
    "cross_entropy": surprises,
    "mse": squared_errors,
    "mae": absolute_errors,
}
"""The metrics that are a plain mean over rows."""


def score(metric: str, truth: Array, outputs: Outputs) -> float:
    if not len(truth):
        return np.nan
    if metric in ROW_LOSSES:
        return float(ROW_LOSSES[metric](truth, outputs).mean())
    return float({"balanced_error": _balanced_error, "auc": _auc, "r2": _r2}[metric](truth, outputs))


def _balanced_error(truth: Array, outputs: Outputs) -> float:
    counts = np.bincount(truth)
    return float(np.mean(np.bincount(truth, mistakes(truth, outputs))[counts > 0] / counts[counts > 0]))


def _r2(truth: Array, outputs: Outputs) -> float:
    return 1 - squared_errors(truth, outputs).mean() / truth.var() if np.ptp(truth) else np.nan


def _auc(truth: Array, outputs: Outputs) -> float:
    assert outputs.ranking is not None
    classes = outputs.ranking.shape[1]
    counts = np.bincount(truth, minlength=classes)
    # With two classes, either against the other gives the same area.
    candidates = [1] if len(counts) == 2 else range(classes)
    areas = [_area(outputs.ranking[:, one], truth == one) for one in candidates if 0 < counts[one] < len(truth)]
    return float(np.mean(areas)) if areas else np.nan


def _area(ranking: Floats, positive: Bools) -> float:
    """The Mann-Whitney statistic: the share of positive-negative pairs in the right order, ties counting half."""
    ranking = np.ascontiguousarray(ranking)
    positives, negatives = np.sort(ranking[positive]), np.sort(ranking[~positive])
    below = np.searchsorted(negatives, positives, "left") + np.searchsorted(negatives, positives, "right")
    return below.sum() / (2 * len(positives) * len(negatives))
