"""Columns that alone nearly give the target away.

Each training row is predicted from the three rows next to it in one column. That follows thresholds, categories,
curves and gaps alike, never uses the row itself, and takes all columns at once.
"""

import math
from collections.abc import Iterator

import numpy as np

from firstfit.arrays import Array, Floats, Ints
from firstfit.data.dataset import Dataset
from firstfit.data.order import dense_ranks
from firstfit.diagnostics.duplicates import fingerprints
from firstfit.diagnostics.samples import as_matrix, places_in_class, screening_rows, sources, standardized
from firstfit.formats import quote
from firstfit.table import Finding

# The share of a constant guess's error that a leak leaves at most.
CLASS_ERROR_LEFT = 0.08
NUMBER_ERROR_LEFT = 0.15
MAX_ROWS = 4000
LEAST_ROWS = 20
CANDIDATE_ROWS = 200_000
NEIGHBOURS = 3
BLOCK_CELLS = 250_000


def leaks(dataset: Dataset) -> Iterator[Finding]:
    rows = _sample(dataset)
    y = dataset.train.y[rows]
    if len(rows) < LEAST_ROWS or not np.ptp(y):
        return
    x = as_matrix(dataset.train.features.take(rows))
    error_left = _class_error_left if dataset.classes else _number_error_left
    step = BLOCK_CELLS // len(x) + 1
    left = np.concatenate([error_left(x[:, start : start + step], y) for start in range(0, x.shape[1], step)])
    if dataset.classes:
        # With two standard errors to spare, or a short table's one good column would pass by luck.
        nearly_none = left + 2 * np.sqrt(left / (len(y) - np.bincount(y).max())) <= CLASS_ERROR_LEFT
    else:
        nearly_none = left <= NUMBER_ERROR_LEFT
    names, found = sources(dataset.schema), dict[str, float]()
    for column in np.argsort(left, kind="stable")[: np.count_nonzero(nearly_none)]:
        found.setdefault(names[column], left[column])
    for name, share in found.items():
        message = (
            f"{quote(name)} alone nearly gives {quote(dataset.schema.target)} away: it removes {1 - share:.0%} of "
            "the error of a constant guess. If it is recorded after the target or computed from it, new rows will "
            "not have it and every score here is too good: list it under `drop`. If it is known beforehand, the "
            "task is simply easy."
        )
        yield Finding("leak", name, message)


def _sample(dataset: Dataset) -> Ints:
    """Training rows that are no copies of each other, and of each class enough to judge and a like number."""
    train = dataset.train
    y, features = train.y[:CANDIDATE_ROWS], train.features.take(slice(CANDIDATE_ROWS))
    # A copy, or a row of the same group, would be the nearest in every column.
    kin = dense_ranks(fingerprints(features)) if train.groups is None else train.groups[:CANDIDATE_ROWS]
    rows = np.sort(np.unique(kin.astype(np.int64) * len(y) + dense_ranks(y), return_index=True)[1])
    if train.groups is None and len(rows) < LEAST_ROWS:
        rows = np.arange(len(y))
    most = screening_rows(features, MAX_ROWS)
    if not dataset.classes:
        return rows[:most]
    # Among many columns, one will line up a few rows by chance.
    least = 2 * NEIGHBOURS + 2 * math.log10(len(sources(dataset.schema)))
    y = y[rows]
    return rows[(np.bincount(y)[y] >= least) & (places_in_class(y) < max(most / dataset.classes, least))]


def _class_error_left(x: Floats, y: Ints) -> Floats:
    truth, guesses = _neighbour_guesses(x, y)
    counts = np.bincount(y)
    return ((guesses != truth) / counts[truth]).sum(axis=0) / (np.count_nonzero(counts) - 1)


def _number_error_left(x: Floats, y: Floats) -> Floats:
    y = standardized(y[:, None])[:, 0]
    truth, guesses = _neighbour_guesses(x, y)
    # In a short table neighbours lie far apart, and a straight line does better.
    x = standardized(x)
    errors = np.minimum(np.abs(guesses - truth).sum(axis=0), np.abs(x * (y @ x) - y[:, None]).sum(axis=0))
    return errors / np.abs(y - np.median(y)).sum()


def _neighbour_guesses(x: Floats, y: Array) -> tuple[Array, Array]:
    """The target in each column's order, and its median over the three rows on the nearer side.

    The median of three labels is their majority, if they have one.
    """
    x = np.where(np.isnan(x), 3, standardized(x))
    order = np.argsort(x, axis=0, kind="stable")
    x, y = np.take_along_axis(x, order, axis=0), y[order]
    first, second, third = y[:-2], y[1:-1], y[2:]
    medians = np.maximum(np.minimum(first, second), np.minimum(np.maximum(first, second), third))
    reaches = x[NEIGHBOURS:] - x[:-NEIGHBOURS]
    before, after = ((NEIGHBOURS, 0), (0, 0)), ((0, NEIGHBOURS), (0, 0))
    look_back = np.pad(reaches, before, constant_values=np.inf) <= np.pad(reaches, after, constant_values=np.inf)
    return y, np.where(look_back, np.pad(medians[:-1], before), np.pad(medians[1:], after))
