"""Validation rows whose features a training row has too."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from firstfit.arrays import Array, Ints
from firstfit.data.dataset import Dataset
from firstfit.diagnostics.samples import as_matrix, screening_rows
from firstfit.table import Features

LEAST_SHARE = 0.01
LEAST_ROWS = 2
# Repeats are taken for coincidence unless they are this many times as frequent as among made-up rows.
TIMES_CHANCE = 2
BLOCK_CELLS = 500_000


@dataclass(frozen=True)
class Duplicates:
    rows: list[int]
    """Indices of validation rows."""
    suspicious: bool
    """Whether there are enough to matter, and more than columns of few values give by chance."""
    same_rows: bool
    """Whether the validation rows are the training rows."""

    @classmethod
    def find(cls, dataset: Dataset, order: Ints, seed: int) -> Self:
        features = dataset.validation.features
        train, validation = np.sort(fingerprints(dataset.train.features)), fingerprints(features)
        rows = np.flatnonzero(_among(validation, train))
        same_rows = np.array_equal(np.sort(validation), train)
        share = len(rows) / len(validation)
        suspicious = len(rows) >= LEAST_ROWS and share >= LEAST_SHARE
        if suspicious:
            sample, random = features.take(order[: screening_rows(features, 5000)]), np.random.default_rng(seed)
            made_up = Features(random.permuted(sample.numbers, axis=0), random.permuted(sample.codes, axis=0))
            suspicious = bool(share > TIMES_CHANCE * _among(fingerprints(made_up), train).mean())
        return cls(rows.tolist(), suspicious or same_rows, same_rows)


def fingerprints(features: Features) -> Array:
    """64 bits for each row, equal for equal rows. A gap equals a gap."""
    width = features.numbers.shape[1] + features.codes.shape[1]
    salts = np.random.default_rng(0).integers(2**64, size=width, dtype=np.uint64)
    step, pieces = BLOCK_CELLS // width + 1, []
    for start in range(0, len(features), step):
        # Adding zero turns -0.0 into 0.0.
        values = as_matrix(features.take(slice(start, start + step))) + 0.0
        values[np.isnan(values)] = np.inf
        bits = values.view(np.uint64) + salts
        # SplitMix64's finalizer, so that differences in two columns cannot cancel in the sum.
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
            bits ^= bits >> np.uint64(shift)
            bits *= np.uint64(factor)
        pieces.append(bits.sum(axis=1))
    return np.concatenate(pieces)


def _among(values: Array, ordered: Array) -> Array:
    return ordered[np.searchsorted(ordered, values) % len(ordered)] == values
