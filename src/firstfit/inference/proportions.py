"""Intervals and paired tests for the scores that lie between 0 and 1: error, balanced error and AUC.

A bootstrap of a few mistakes, or of none, finds too little variation, so these have formulas. Groups and blocks
enter through the design effect, which divides the number of rows (Korn and Graubard, 1998).
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from firstfit.arrays import Floats, Ints
from firstfit.data.order import dense_ranks
from firstfit.inference import methods
from firstfit.inference.distributions import critical_value, sign_test, t_test, wilson
from firstfit.inference.independence import Clusters
from firstfit.inference.terms import ranked_classes
from firstfit.inference.verdict import Method

# The variance of a row's place among the other class when the ranking knows nothing: a uniform variable's.
PLACEMENT_VARIANCE = 1 / 12
ROUNDING = 1e-12


@dataclass(frozen=True)
class Proportion:
    truth: Ints
    clusters: Clusters

    @cached_property
    def strata(self) -> Ints:
        """Rows that the score weighs alike. Here each class counts the same, whatever its size."""
        return dense_ranks(self.truth)

    @cached_property
    def degrees(self) -> float:
        weights = 1 / np.bincount(self.strata)[self.strata]
        return math.inf if self.clusters.kind == "row" else self.clusters.degrees(weights)

    def means(self, values: Floats) -> Floats:
        return np.bincount(self.strata, values) / np.bincount(self.strata)

    def design_effect(self, terms: Floats) -> float:
        """How many rows are worth one independent row: at least 1."""
        if self.clusters.kind == "row":
            return 1.0
        deviations, strata = terms - self.means(terms)[self.strata], self.strata
        if np.abs(deviations).sum() < ROUNDING:
            # A model that makes no mistake shows nothing of how mistakes cluster. The labels stand in for them.
            commonest = self.truth == np.bincount(self.truth).argmax()
            deviations, strata = commonest - commonest.mean(), np.zeros_like(strata)
        if not deviations.any():
            return len(terms) / self.clusters.count
        return max(self.clusters.variance(deviations, strata) / float(deviations @ deviations), 1)

    def adjusted_wald(self, terms: Floats, other_outcome: int) -> tuple[float, float]:
        """The mean of the terms' signs and its variance, after adding two rows of 1 and two of the other outcome.

        The added rows are shared among the strata.
        """
        rows = np.bincount(self.strata) / self.design_effect(terms)
        added, signs = 2 / len(rows), np.sign(terms)
        mean, square = (
            (rows * self.means(signs**power) + added * (1 + other_outcome**power)) / (rows + 2 * added)
            for power in (1, 2)
        )
        return float(mean.mean()), float(((square - mean**2) / (rows + 2 * added)).mean() / len(rows))


class ErrorRate(Proportion):
    @cached_property
    def strata(self) -> Ints:
        return np.zeros(len(self.truth), int)

    @property
    def methods(self) -> tuple[Method, Method]:
        return methods.WILSON, methods.MCNEMAR if self.clusters.kind == "row" else methods.BONETT_PRICE

    def interval(self, score: float, terms: Floats) -> tuple[float, float]:
        return wilson(score, len(terms) / self.design_effect(terms), self.degrees)

    def p_value(self, differences: Floats) -> float:
        if self.clusters.kind == "row":
            return sign_test(int((differences > 0).sum()), int((differences < 0).sum()))
        return t_test(*self.adjusted_wald(differences, -1), self.degrees)


class BalancedError(Proportion):
    methods = (methods.PRICE_BONETT, methods.BONETT_PRICE)

    def interval(self, score: float, terms: Floats) -> tuple[float, float]:
        centre, variance = self.adjusted_wald(terms, 0)
        reach = critical_value(self.degrees) * math.sqrt(variance)
        return centre - reach, centre + reach

    def p_value(self, differences: Floats) -> float:
        return t_test(*self.adjusted_wald(differences, -1), self.degrees)


@dataclass(frozen=True)
class Area(Proportion):
    classes: int

    methods = (methods.DELONG_INTERVAL, methods.DELONG_TEST)

    @cached_property
    def sides(self) -> tuple[Floats, Floats]:
        """For each area that is averaged, the numbers of positive and of negative rows."""
        positives = np.bincount(self.truth)[ranked_classes(self.truth, self.classes)].astype(float)
        return positives, len(self.truth) - positives

    def interval(self, score: float, terms: Floats) -> tuple[float, float]:
        """Wilson's, on as many rows as give the larger of DeLong's variance and Newcombe's (2006).

        DeLong's alone vanishes as the area nears 1. Newcombe's depends only on the area and the class sizes.
        """
        positives, negatives = self.sides
        shape = (1 - score) / (2 - score) + score / (1 + score)
        rows = len(positives) / np.mean((1 + (len(terms) / 2 - 1) * shape) / (positives * negatives))
        if 0 < score < 1 and (variance := terms.var() * len(terms)):
            rows = min(rows, score * (1 - score) / variance)
        return wilson(score, float(rows) / self.design_effect(terms), self.degrees)

    def p_value(self, differences: Floats) -> float:
        # Each side gets two rows placed at random, or a class of few rows could show no variance at all.
        positives, negatives = self.sides
        added = 2 * PLACEMENT_VARIANCE * np.mean(positives**-2 + negatives**-2) / len(positives)
        variance = (differences.var() * len(differences) + added) * self.design_effect(differences)
        return t_test(float(differences.sum()), float(variance), self.degrees)
