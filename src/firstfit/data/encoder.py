"""Imputation, scaling and one-hot encoding, learned from training rows alone.

It equals scikit-learn's `SimpleImputer(strategy="median", add_indicator=True)` and a scaler on the numbers, beside
`OneHotEncoder(handle_unknown="ignore")`. It is plain arrays, so that a stored model needs no pickle.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

from firstfit.arrays import Floats, Ints
from firstfit.table import UNSEEN, Features

Scaling = Literal["standard", "minmax", "none"]

MAX_LEVELS = 50
# A column whose values differ by no more than this share of their size holds one value and rounding noise.
ROUNDING = 4 * np.finfo(float).eps


@dataclass(frozen=True)
class Levels:
    """The codes of one category that the training rows have, most frequent first. A gap is a level too."""

    own: list[int]
    pooled: list[int]
    """Rare levels, which share one last indicator."""

    @property
    def width(self) -> int:
        return len(self.own) + bool(self.pooled)

    def indicator_of(self, codes: Ints) -> Ints:
        """The indicator that each code sets, or -1 for a level that training did not have."""
        lookup = np.full(max([*self.own, *self.pooled, codes.max(initial=0)]) + 1 - UNSEEN, -1)
        lookup[self.own] = np.arange(len(self.own))
        lookup[self.pooled] = len(self.own)
        return lookup[codes]


@dataclass(frozen=True)
class Encoder:
    """The encoded columns are the numbers, their gap indicators, then each category's indicators."""

    medians: Floats
    with_gaps: Ints
    centres: Floats
    factors: Floats
    """What multiplies each number and gap indicator after centring. 0 for one that never varied."""
    levels: tuple[Levels, ...]

    @classmethod
    def fit(cls, features: Features, scaling: Scaling) -> Self:
        gaps = np.isnan(features.numbers)
        with_gaps = np.flatnonzero(gaps.any(axis=0))
        medians = _medians(features.numbers, with_gaps)
        centres, factors = _scale(_imputed(features.numbers, medians, with_gaps), scaling)
        return cls(medians, with_gaps, centres, factors, tuple(map(_levels, features.codes.T)))

    @property
    def width(self) -> int:
        return len(self.centres) + sum(levels.width for levels in self.levels)

    def transform(self, features: Features) -> Floats:
        numbers = _imputed(features.numbers, self.medians, self.with_gaps)
        numbers -= self.centres
        numbers *= self.factors
        if not self.levels:
            return numbers
        x = np.zeros((len(features), self.width))
        start = numbers.shape[1]
        x[:, :start] = numbers
        for levels, codes in zip(self.levels, features.codes.T, strict=True):
            indicators = levels.indicator_of(codes)
            known = np.flatnonzero(indicators >= 0)
            x[known, start + indicators[known]] = 1
            start += levels.width
        return x

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        return cls(
            np.array(stored["medians"], float),
            np.array(stored["with_gaps"], int),
            np.array(stored["centres"], float),
            np.array(stored["factors"], float),
            tuple(Levels(**levels) for levels in stored["levels"]),
        )


def _medians(numbers: Floats, with_gaps: Ints) -> Floats:
    # Sorting is vectorized where partitioning is not, and puts the gaps last.
    ordered = np.array(numbers.T, order="C")
    ordered.sort()
    counts = np.full(len(ordered), len(numbers))
    counts[with_gaps] -= np.isnan(ordered[with_gaps]).sum(axis=1)
    columns = np.arange(len(ordered))
    return np.nan_to_num(ordered[columns, (counts - 1) // 2] / 2 + ordered[columns, counts // 2] / 2)


def _imputed(numbers: Floats, medians: Floats, with_gaps: Ints) -> Floats:
    gaps = np.isnan(numbers)
    imputed = np.empty((len(numbers), len(medians) + len(with_gaps)))
    imputed[:, : len(medians)] = numbers
    np.copyto(imputed[:, : len(medians)], medians, where=gaps)
    imputed[:, len(medians) :] = gaps[:, with_gaps]
    return imputed


def _scale(numbers: Floats, scaling: Scaling) -> tuple[Floats, Floats]:
    """Centres and factors. `numbers` is overwritten."""
    if scaling == "none":
        return np.zeros(numbers.shape[1]), np.ones(numbers.shape[1])
    low, high = numbers.min(axis=0), numbers.max(axis=0)
    varies = high - low > ROUNDING * np.maximum(np.abs(low), np.abs(high))
    spans = np.where(varies, high - low, 1)
    if scaling == "minmax":
        return low, varies / spans
    # Moments are taken on [0, 1], where no unit is large or small enough to overflow or vanish when squared.
    numbers -= low
    numbers /= spans
    deviations = np.where(varies, numbers.std(axis=0), 1)
    return low + numbers.mean(axis=0) * spans, varies / (deviations * spans)


def _levels(codes: Ints) -> Levels:
    present, counts = np.unique(codes, return_counts=True)
    by_frequency = present[np.argsort(-counts, kind="stable")].tolist()
    own = len(by_frequency) if len(by_frequency) <= MAX_LEVELS else MAX_LEVELS - 1
    return Levels(by_frequency[:own], by_frequency[own:])
