"""An order of the rows that depends on their values and the seed, and not on the file's order or units."""

from collections.abc import Iterable

import numpy as np

from firstfit.arrays import Array, Ints
from firstfit.table import Features, Schema


def seeded_order(keys: Iterable[Array], rows: Ints, random: np.random.Generator) -> Ints:
    """Sort the rows by the keys, then shuffle. Rows that stay tied are alike in all that is used."""
    ranks: Ints = np.zeros(len(rows), np.int64)
    for key in keys:
        ranks = dense_ranks(ranks * len(rows) + dense_ranks(key[rows]))
        if ranks.max() == len(rows) - 1:
            break
    return random.permutation(rows[np.argsort(ranks, kind="stable")])


def dense_ranks(values: Array) -> Ints:
    return np.unique(values, return_inverse=True)[1]


def columns_by_name(features: Features, schema: Schema) -> list[Array]:
    """Keys under which moving a column changes nothing either."""
    names = schema.number_names + [column.name for column in schema.categories]
    columns = [*features.numbers.T, *features.codes.T]
    return [columns[index] for index in sorted(range(len(names)), key=lambda index: names[index].casefold())]
