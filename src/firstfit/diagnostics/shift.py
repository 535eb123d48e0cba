"""Columns in which the validation rows are unlike the training rows.

The distance is the largest difference between the shares of rows that lie below some value (Kolmogorov and
Smirnov's) or that have some set of levels (total variation). It must be both large and beyond chance.
"""

import math
from collections.abc import Iterator

import numpy as np

from firstfit.arrays import Floats, Ints
from firstfit.data.dataset import Dataset, Rows
from firstfit.diagnostics.samples import screening_rows
from firstfit.formats import quote
from firstfit.table import UNSEEN, Finding

LEAST_DISTANCE = 0.2
FALSE_ALARM_RATE = 0.001
MAX_ROWS = 2000


def shifts(dataset: Dataset, order: Ints) -> Iterator[Finding]:
    schema, most = dataset.schema, screening_rows(dataset.train.features, MAX_ROWS)
    samples = ((dataset.train, np.arange(min(most, len(dataset.train)))), (dataset.validation, order[:most]))
    features = [rows.features.take(taken) for rows, taken in samples]
    targets = [rows.y[taken] for rows, taken in samples]

    # Each is a distance, and the logarithm of the number of ways in which chance could have made it.
    ordered = [(distance, math.log(2)) for distance in _ordered(*(part.numbers for part in features))]
    unordered = list(map(_unordered, features[0].codes.T, features[1].codes.T))
    target = _unordered(*targets) if dataset.classes else (_ordered(*(y[:, None] for y in targets))[0], math.log(2))
    names = [*schema.number_sources, *(column.name for column in schema.categories), schema.target]

    independent = 1 / sum(1 / _independent_rows(rows, taken) for rows, taken in samples)
    found: dict[str, float] = {}
    for (distance, ways), name in sorted(zip([*ordered, *unordered, target], names, strict=True), reverse=True):
        beyond_chance = 2 * independent * distance**2 > ways + math.log(len(names) / FALSE_ALARM_RATE)
        if distance >= LEAST_DISTANCE and beyond_chance:
            found.setdefault(name, distance)
    for name, distance in found.items():
        yield Finding("shift", name, _message(name, distance, dataset))


def _message(name: str, distance: float, dataset: Dataset) -> str:
    advice = (
        "The data drift with time, so expect the score to keep changing, and refit as new rows arrive."
        if dataset.train.times is not None
        else "Check that both have the same source, units and spelling. If the difference is real, the validation "
        "score speaks for rows like the validation rows."
    )
    return (
        f"The validation rows are unlike the training rows in {quote(name)}: at least {distance:.0%} of them would "
        f"need other values to match. The models were tuned for different rows than they are scored on. {advice}"
    )


def _independent_rows(rows: Rows, taken: Ints) -> float:
    """A column may be constant within each group, so only groups count, and unequal ones for less."""
    if rows.groups is None:
        return len(taken)
    sizes = np.bincount(rows.groups[taken])
    return len(taken) ** 2 / float(sizes @ sizes)


def _ordered(first: Floats, second: Floats) -> Floats:
    """For each column. Gaps count as one value above all others."""
    pooled = np.vstack([first, second]).T.copy()
    pooled[np.isnan(pooled)] = np.inf
    order = np.argsort(pooled)
    pooled = np.take_along_axis(pooled, order, axis=1)
    leads = np.cumsum(np.where(order < len(first), 1 / len(first), -1 / len(second)), axis=1)
    return np.abs(leads[:, :-1] * (pooled[:, 1:] != pooled[:, :-1])).max(axis=1)


def _unordered(first: Ints, second: Ints) -> tuple[float, float]:
    levels = max(first.max(), second.max()) + 1 - UNSEEN
    shares = [np.bincount(codes - UNSEEN, minlength=levels) / len(codes) for codes in (first, second)]
    return float(np.abs(shares[0] - shares[1]).sum() / 2), np.count_nonzero(shares[0] + shares[1]) * math.log(2)
