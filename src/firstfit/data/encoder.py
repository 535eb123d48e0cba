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
        # One sort gives the medians, the ranges and the gaps, which go last.
        columns = np.array(features.numbers.T, order="C")
        columns.sort()
        with_gaps = np.flatnonzero(np.isnan(columns[:, -1]))
        gaps = np.isnan(columns[with_gaps])
        counts = np.full(len(columns), len(features))
        counts[with_gaps] -= gaps.sum(axis=1)
        medians = _medians(columns, counts)
        if len(with_gaps):
            columns[with_gaps] = np.sort(np.where(gaps, medians[with_gaps, None], columns[with_gaps]))
            columns = np.concatenate([columns, gaps])
        centres, factors = _scale(columns, scaling)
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


def _medians(ordered: Floats, counts: Ints) -> Floats:
    """Of the first `counts` values of each sorted column; 0 for a column that has none."""
    each = np.arange(len(ordered))
    return np.nan_to_num(ordered[each, (counts - 1) // 2] / 2 + ordered[each, counts // 2] / 2)


def _imputed(numbers: Floats, medians: Floats, with_gaps: Ints) -> Floats:
    gaps = np.isnan(numbers)
    imputed = np.empty((len(numbers), len(medians) + len(with_gaps)))
    imputed[:, : len(medians)] = numbers
    if gaps.any():
        np.copyto(imputed[:, : len(medians)], medians, where=gaps)
    imputed[:, len(medians) :] = gaps[:, with_gaps]
    return imputed


def _scale(columns: Floats, scaling: Scaling) -> tuple[Floats, Floats]:
    """Centres and factors. `columns` is (columns, rows), each sorted, and is overwritten."""
    if scaling == "none":
        return np.zeros(len(columns)), np.ones(len(columns))
    low, high = columns[:, 0].copy(), columns[:, -1].copy()
    varies = high - low > ROUNDING * np.maximum(np.abs(low), np.abs(high))
    spans = np.where(varies, high - low, 1)
    if scaling == "minmax":
        return low, varies / spans
    # Moments are taken on [0, 1], where no unit is large or small enough to overflow or vanish when squared.
    columns -= low[:, None]
    columns /= spans[:, None]
    means = columns.mean(axis=1)
    columns -= means[:, None]
    deviations = np.where(varies, np.sqrt(np.einsum("ij,ij->i", columns, columns) / columns.shape[1]), 1)
    return low + means * spans, varies / (deviations * spans)


def _levels(codes: Ints) -> Levels:
    present, counts = np.unique(codes, return_counts=True)
    by_frequency = present[np.argsort(-counts, kind="stable")].tolist()
    own = len(by_frequency) if len(by_frequency) <= MAX_LEVELS else MAX_LEVELS - 1
    return Levels(by_frequency[:own], by_frequency[own:])
