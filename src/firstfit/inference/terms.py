"""Every metric as a sum of one term per row, so that one theory of sums serves them all."""

import numpy as np

from firstfit.arrays import Array, Bools, Floats, Ints
from firstfit.scoring.metrics import ROW_LOSSES, mistakes, squared_errors
from firstfit.scoring.outputs import Outputs


def terms_of(metric: str, truth: Array, outputs: Outputs) -> Floats:
    """They add up to the score, which must be defined on these rows."""
    if metric == "auc":
        assert outputs.ranking is not None
        classes = ranked_classes(truth, outputs.ranking.shape[1])
        areas = (_area_terms(outputs.ranking[:, one], truth == one) for one in classes)
        return sum(areas, np.zeros(len(truth))) / len(classes)
    if metric == "balanced_error":
        counts = np.bincount(truth)
        return mistakes(truth, outputs) / (counts[truth] * np.count_nonzero(counts))
    if metric == "r2":
        return 1 / len(truth) - squared_errors(truth, outputs) / (len(truth) * truth.var())
    return ROW_LOSSES[metric](truth, outputs) / len(truth)


def ranked_classes(truth: Ints, classes: int) -> Ints:
    """The classes whose areas the AUC averages. Of two, either gives the same area."""
    counts = np.bincount(truth, minlength=classes)
    present = np.flatnonzero((counts[:classes] > 0) & (counts[:classes] < len(truth)))
    return present[-1:] if len(counts) == 2 else present


def _area_terms(ranking: Floats, positive: Bools) -> Floats:
    """An equal share of the area, plus the row's influence on it: DeLong's placement values, centred."""
    ranks = np.unique(ranking, return_inverse=True)[1]
    positives, negatives = (np.bincount(ranks, side) / side.sum() for side in (positive, ~positive))
    negatives_below = np.cumsum(negatives) - negatives / 2
    positives_above = 1 - np.cumsum(positives) + positives / 2
    area = positives @ negatives_below
    influence = np.where(
        positive,
        (negatives_below[ranks] - area) / positive.sum(),
        (positives_above[ranks] - area) / (~positive).sum(),
    )
    return area / len(ranks) + influence
