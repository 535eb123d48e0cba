"""From what models say about the validation rows to intervals, corrected tests and the verdict."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from firstfit.arrays import Array, Floats
from firstfit.data.dataset import Dataset
from firstfit.families.table import BASELINE
from firstfit.fitting.objective import LARGER_IS_BETTER
from firstfit.inference.distributions import LEVEL
from firstfit.inference.independence import Clusters
from firstfit.inference.means import ExplainedVariance, MeanLoss
from firstfit.inference.methods import HOLM
from firstfit.inference.proportions import Area, BalancedError, ErrorRate, Proportion
from firstfit.inference.terms import terms_of
from firstfit.inference.verdict import Comparison, Estimate, Verdict
from firstfit.scoring.metrics import score
from firstfit.scoring.outputs import Outputs

# Models whose terms differ by less than this share of their size are one model, and rounding.
ROUNDING = 1e-9
# On these a constant prediction scores the same whatever the rows.
FIXED_FOR_BASELINE = ("balanced_error", "auc")


@dataclass(frozen=True)
class Evidence:
    """All that intervals and tests need of one model."""

    score: float
    terms: Floats | None
    """None if the score is undefined, or if one cluster holds all the rows."""


@dataclass(frozen=True)
class Judge:
    metric: str
    truth: Array
    classes: int
    clusters: Clusters
    seed: int

    @classmethod
    def of(cls, dataset: Dataset, metric: str, seed: int) -> Self:
        return cls(metric, dataset.validation.y, dataset.classes, Clusters.of(dataset.validation), seed)

    @cached_property
    def procedure(self) -> ErrorRate | BalancedError | Area | MeanLoss:
        match self.metric:
            case "error":
                return ErrorRate(self.truth, self.clusters)
            case "balanced_error":
                return BalancedError(self.truth, self.clusters)
            case "auc":
                return Area(self.truth, self.clusters, self.classes)
            case "r2":
                return ExplainedVariance(self.clusters, self.seed, self.truth)
        return MeanLoss(self.clusters, self.seed)

    def evidence(self, outputs: Outputs) -> Evidence:
        value = score(self.metric, self.truth, outputs)
        usable = math.isfinite(value) and self.clusters.count > 1
        return Evidence(value, terms_of(self.metric, self.truth, outputs) if usable else None)

    def estimate(self, model: Evidence) -> Estimate:
        if model.terms is None:
            return Estimate(model.score, math.nan, math.nan)
        low, high = self.procedure.interval(model.score, model.terms)
        if isinstance(self.procedure, Proportion):
            low, high = max(low, 0.0), min(high, 1.0)
        return Estimate(model.score, min(low, model.score), max(high, model.score))

    def compare(self, reference: Evidence, others: Mapping[str, Evidence]) -> dict[str, Comparison]:
        """The chance that any of the others is wrongly called different is at most 5%."""
        p_values = holm(np.array([self._p_value(reference, other) for other in others.values()]))
        comparisons = {}
        for (name, other), p_value in zip(others.items(), p_values.tolist(), strict=True):
            difference = other.score - reference.score
            better = (difference > 0) == (self.metric in LARGER_IS_BETTER)
            differs = p_value < LEVEL and difference != 0
            comparisons[name] = Comparison(
                difference, p_value, ("better" if better else "worse") if differs else "indistinguishable"
            )
        return comparisons

    def verdict(self, outputs: Iterable[tuple[str, Outputs]], recommended: str) -> Verdict:
        """`outputs` is read once, so that only one family's probabilities are in memory at a time."""
        models = {name: self.evidence(one) for name, one in outputs}
        scores = {name: self.estimate(model) for name, model in models.items()}
        if self.metric in FIXED_FOR_BASELINE and BASELINE in scores:
            scores[BASELINE] = Estimate(*[scores[BASELINE].value] * 3)
        comparisons = self.compare(models.pop(recommended), models)
        sample = (len(self.truth), self.clusters.kind, self.clusters.count)
        return Verdict(self.metric, recommended, *sample, scores, comparisons, *self.procedure.methods, HOLM)

    def _p_value(self, first: Evidence, second: Evidence) -> float:
        if first.terms is None or second.terms is None:
            return math.nan
        differences = second.terms - first.terms
        if np.abs(differences).sum() <= ROUNDING * np.abs(first.terms).sum():
            return 1.0
        return self.procedure.p_value(differences)


def holm(p_values: Floats) -> Floats:
    """Holm's step-down correction. NaN sorts last, and stays NaN."""
    order = np.argsort(p_values)
    corrected = np.empty(len(order))
    corrected[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(corrected, 1)
