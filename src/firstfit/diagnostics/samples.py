"""The rows and columns that a bounded probe looks at. The order of the file's rows has no say."""

import numpy as np

from firstfit.arrays import Array, Floats, Ints
from firstfit.data.dataset import Dataset
from firstfit.data.order import columns_by_name, seeded_order
from firstfit.table import Features, Schema

SCREENING_CELLS = 4_000_000
SCREENING_ROWS = 200


def validation_order(dataset: Dataset, seed: int) -> Ints:
    """The validation rows in a seeded order, so that the first so many are a random sample."""
    rows = dataset.validation
    keys = [*columns_by_name(rows.features, dataset.schema), rows.y]
    return seeded_order(keys, np.arange(len(rows)), np.random.default_rng(seed))


def screening_rows(features: Features, most: int) -> int:
    """How many rows a pass over all columns may take."""
    return min(max(SCREENING_CELLS // (features.numbers.shape[1] + features.codes.shape[1]), SCREENING_ROWS), most)


def places_in_class(y: Ints) -> Ints:
    """For each row, how many earlier rows have its class."""
    counts = np.bincount(y)
    places = np.empty(len(y), int)
    places[np.argsort(y, kind="stable")] = np.arange(len(y)) - np.repeat(np.cumsum(counts) - counts, counts)
    return places


def as_matrix(features: Features) -> Floats:
    """The numbers, then the codes."""
    return np.hstack([features.numbers, features.codes])


def sources(schema: Schema) -> list[str]:
    """The input column behind each column of `as_matrix`."""
    return schema.number_sources + [column.name for column in schema.categories]


def standardized(x: Floats) -> Floats:
    """Each column with mean 0 and length 1. Gaps, and columns that never vary, become 0."""
    known = ~np.isnan(x)
    x = np.where(known, x, 0)
    x /= np.maximum(np.abs(x).max(axis=0), np.finfo(float).tiny)
    x -= x.sum(axis=0) / np.maximum(known.sum(axis=0), 1)
    x *= known
    return x / np.maximum(np.linalg.norm(x, axis=0), np.finfo(float).tiny)


def by_association(dataset: Dataset) -> Ints:
    """The columns of `as_matrix`, ordered by the variance that they share with the target in the training rows."""
    rows = slice(screening_rows(dataset.train.features, 20_000))
    y: Array = dataset.train.y[rows]
    targets = np.eye(dataset.classes)[y] if dataset.classes else y[:, None]
    correlations = standardized(targets).T @ standardized(as_matrix(dataset.train.features.take(rows)))
    return np.argsort(-(correlations**2).sum(axis=0), kind="stable")
