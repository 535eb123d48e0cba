"""Intervals and paired tests for mean losses and R², by the studentized bootstrap of whole clusters.

Each is a ratio of two sums: of losses and of rows or, for 1 - R², of squared errors and of the target's squared
deviations. scipy.stats.bootstrap has no studentized interval, and its others cover too seldom for squared errors.
"""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from firstfit.arrays import Array, Floats, Ints
from firstfit.inference import methods
from firstfit.inference.distributions import LEVEL, critical_value, t_test
from firstfit.inference.independence import Clusters

RESAMPLES = 1999
# More clusters are dealt at random into this many batches, whose sums are independent too.
MAX_BATCHES = 500


@dataclass(frozen=True)
class MeanLoss:
    clusters: Clusters
    seed: int

    methods = (methods.BOOTSTRAP_INTERVAL, methods.BOOTSTRAP_TEST)

    @cached_property
    def shares(self) -> Floats:
        """Each row's share of the denominator."""
        return np.full(len(self.clusters.of_row), 1 / len(self.clusters.of_row))

    def interval(self, score: float, terms: Floats) -> tuple[float, float]:
        """The wider of Student's bound and the bootstrap's, on each side."""
        unit = _unit(terms)
        score, terms = score / unit, terms / unit
        reach = critical_value(self._degrees) * math.sqrt(self._variance(terms))
        low, high = score - reach, score + reach
        sums, shares = self._batched(terms)
        if error := _standard_error(sums, shares):
            pivots = np.quantile(self._pivots(sums, shares), [1 - LEVEL / 2, LEVEL / 2], method="inverted_cdf")
            # Resamples of a few clusters, or of nearly equal losses, may not vary, and their pivots have no bound.
            ratios = sums[shares > 0] / shares[shares > 0]
            lower, upper = np.clip(score - pivots * error, ratios.min(), ratios.max()).tolist()
            low, high = min(low, lower), max(high, upper)
        return max(low, 0.0) * unit, high * unit

    def p_value(self, differences: Floats) -> float:
        """The bootstrap guards against skewed differences; the t-test resolves what is below 1 in 2,000.

        Only the tail on the side of the difference counts, twice, as in the interval. A few large gains make the
        other tail long, and counting that would hide the clearest gains on a skewed target.
        """
        differences = differences / _unit(differences)
        student = t_test(float(differences.sum()), self._variance(differences), self._degrees)
        sums, shares = self._batched(differences)
        if error := _standard_error(sums, shares):
            tail = np.mean(math.copysign(1, sums.sum()) * self._pivots(sums, shares) >= abs(sums.sum()) / error)
            return max(student, min(2 * float(tail), 1.0))
        return student

    @cached_property
    def _degrees(self) -> float:
        return self.clusters.degrees(np.ones(len(self.shares)))

    def _variance(self, terms: Floats) -> float:
        return self.clusters.variance(terms - terms.sum() * self.shares, np.zeros(len(terms), int))

    def _batched(self, terms: Floats) -> tuple[Array, Array]:
        """The batches' sums and shares. Clusters are dealt in order of value, so the file's order cannot matter."""
        sums, shares = self.clusters.totals(terms), self.clusters.totals(self.shares)
        order = np.lexsort((shares, sums))
        return np.bincount(self._batch_of, sums[order]), np.bincount(self._batch_of, shares[order])

    def _pivots(self, sums: Floats, shares: Floats) -> Floats:
        """For each resample, how many of its own standard errors it lies from the sample's ratio."""
        residuals = sums - sums.sum() * shares
        residuals /= np.abs(residuals).max()
        moments = np.stack([residuals, shares, residuals**2, residuals * shares, shares**2])
        total, share, squares, products, share_squares = moments @ _resamples(len(sums), self.seed)
        shift = total / np.maximum(share, 1e-100)
        return total / np.sqrt(np.maximum(squares - 2 * shift * products + shift**2 * share_squares, 1e-100))

    @cached_property
    def _batch_of(self) -> Ints:
        return np.random.default_rng([self.seed, 0]).permutation(self.clusters.count) % MAX_BATCHES


@dataclass(frozen=True)
class ExplainedVariance(MeanLoss):
    truth: Floats

    @cached_property
    def shares(self) -> Floats:
        return (self.truth - self.truth.mean()) ** 2 / (len(self.truth) * self.truth.var())

    def interval(self, score: float, terms: Floats) -> tuple[float, float]:
        low, high = super().interval(1 - score, 1 / len(terms) - terms)
        return 1 - high, 1 - low

    def p_value(self, differences: Floats) -> float:
        """Two models have the same R² exactly when they have the same mean squared error."""
        return MeanLoss(self.clusters, self.seed).p_value(differences)


def _unit(terms: Floats) -> float:
    """A power of two near the largest. Squared errors in huge or tiny units would not survive another squaring."""
    return 2.0 ** math.frexp(np.abs(terms).max())[1]


def _standard_error(sums: Floats, shares: Floats) -> float:
    return float(np.linalg.norm(sums - sums.sum() * shares))


@lru_cache(maxsize=1)
def _resamples(batches: int, seed: int) -> Floats:
    """(batches, resamples): how often each is drawn. All models share them."""
    drawn = np.random.default_rng([seed, 1]).integers(batches, size=(RESAMPLES, batches))
    drawn += batches * np.arange(RESAMPLES)[:, None]
    return np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).T.astype(float)
