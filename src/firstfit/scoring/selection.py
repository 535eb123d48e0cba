"""Choosing by cross-validation: a setting for each family, then a family."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from firstfit.arrays import Array, Bools, Floats
from firstfit.families.family import Predictions
from firstfit.fitting.objective import Objective
from firstfit.scoring.calibration import fit_temperature
from firstfit.scoring.metrics import score
from firstfit.scoring.outputs import Link

# Means of the same fold scores in another order differ by this much, and are still a tie.
TIE = 1e-10


@dataclass(frozen=True)
class HeldOut:
    """One fold's rows, as predicted by the models that did not see them."""

    truth: Array
    predictions: Predictions


@dataclass(frozen=True)
class CrossValidation:
    fold_scores: dict[str, Floats]
    """By metric: (settings, folds)."""
    chosen: int | None
    """None if no setting both converged and could be scored."""
    links: list[Link]
    """For each setting. Margins are calibrated for the chosen one, or for all if cross entropy chooses."""


def cross_validate(
    folds: Sequence[HeldOut], converged: Bools, link: Link, objective: Objective, metrics: Sequence[str]
) -> CrossValidation:
    """Score every setting by `metrics` and choose one. The settings are in order of simplicity."""
    links = [link] * len(converged)
    scores: dict[str, Floats] = {metric: np.empty((len(converged), len(folds))) for metric in metrics}
    needs_calibration = link.score_kind == "margins" and bool(objective.class_counts)
    calibrate_all = needs_calibration and objective.metric == "cross_entropy"

    def score_setting(index: int, calibrate: bool) -> None:
        for number, fold in enumerate(folds):
            fold_link = link
            if calibrate and "cross_entropy" in metrics:
                fold_link = _calibrated(link, [*folds[:number], *folds[number + 1 :]], index)
            outputs = fold_link.outputs(fold.predictions, index)
            for metric in metrics:
                scores[metric][index, number] = score(metric, fold.truth, outputs)
        if calibrate:
            links[index] = _calibrated(link, folds, index)

    for index in range(len(converged)):
        score_setting(index, calibrate_all)
    losses = np.where(converged, objective.sign * mean_over_folds(scores[objective.metric]), np.nan)
    chosen = None if np.isnan(losses).all() else _first_within(losses, 0)
    if chosen is not None and needs_calibration and not calibrate_all:
        score_setting(chosen, calibrate=True)
    return CrossValidation(scores, chosen, links)


def mean_over_folds(scores: Floats) -> Floats:
    """Over the last axis, leaving out folds in which the metric is undefined."""
    counts = (~np.isnan(scores)).sum(axis=-1)
    return np.where(counts > 0, np.nansum(scores, axis=-1) / np.maximum(counts, 1), np.nan)


def standard_error(fold_scores: Floats) -> float:
    defined = fold_scores[~np.isnan(fold_scores)]
    if len(defined) < 2:
        return 0.0
    # `hypot` squares nothing, and these may be squared errors in huge units already.
    return math.hypot(*(defined - defined.mean())) / math.sqrt(len(defined) * (len(defined) - 1))


def recommend(fold_scores: Mapping[str, Floats], objective: Objective) -> tuple[str, str]:
    """The best family, and the simplest within one standard error of it. The families come simplest first."""
    names = list(fold_scores)
    losses = objective.sign * mean_over_folds(np.array(list(fold_scores.values())))
    best = names[_first_within(losses, 0)]
    return best, names[_first_within(losses, standard_error(fold_scores[best]))]


def _first_within(losses: Floats, allowance: float) -> int:
    best = np.nanmin(losses)
    return int(np.argmax(losses <= best + allowance + TIE * abs(best)))


def _calibrated(link: Link, folds: Sequence[HeldOut], index: int) -> Link:
    margins = [fold.predictions.scores[index] for fold in folds if fold.predictions.scores is not None]
    if not margins:
        return replace(link, temperature=1.0)
    truth = np.concatenate([fold.truth for fold in folds])
    return replace(link, temperature=fit_temperature(link, np.concatenate(margins), truth))
