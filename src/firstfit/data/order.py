"""An order of the rows that depends on their values and the seed, and not on the file's order or units."""

from collections.abc import Iterable

import numpy as np

from firstfit.arrays import Array, Ints
from firstfit.table import Features, Schema


def seeded_order(keys: Iterable[Array], rows: Ints, random: np.random.Generator) -> Ints:
    """Sort the rows by the keys, then shuffle. Rows that stay tied are alike in all that is used."""
    ordered, tied, runs = rows.copy(), np.arange(len(rows)), np.zeros(len(rows), np.int64)
    # `tied` holds the places that the keys so far leave open, and `runs` is equal for those that tie with each other.
    for key in keys:
        values = key[ordered[tied]]
        if ((values[1:] == values[:-1]) | (runs[1:] != runs[:-1])).all():
            continue
        runs = runs * len(rows) + dense_ranks(values)
        order = np.argsort(runs, kind="stable")
        ordered[tied], runs = ordered[tied[order]], runs[order]
        starts = np.concatenate([[True], runs[1:] != runs[:-1], [True]])
        shared = ~(starts[:-1] & starts[1:])
        tied, runs = tied[shared], np.cumsum(starts[:-1])[shared]
        if not len(tied):
            break
    return random.permutation(ordered)


def dense_ranks(values: Array) -> Ints:
    return np.unique(values, return_inverse=True)[1]


def columns_by_name(features: Features, schema: Schema) -> list[Array]:
    """Keys under which moving a column changes nothing either."""
    names = schema.number_names + [column.name for column in schema.categories]
    columns = [*features.numbers.T, *features.codes.T]
    return [columns[index] for index in sorted(range(len(names)), key=lambda index: names[index].casefold())]
