"""An order of the rows that depends on their values and the seed, and not on the file's order or units."""

from collections.abc import Iterator

import numpy as np

from firstfit.arrays import Array, Ints
from firstfit.table import Table


def seeded_order(table: Table, rows: Ints, random: np.random.Generator) -> Ints:
    """Sort the rows by their values, then shuffle. Rows that stay tied are alike in all that is used."""
    ranks = np.zeros(len(rows), np.int64)
    for key in _sort_keys(table):
        ranks = dense_ranks(ranks * len(rows) + dense_ranks(key[rows]))
        if ranks.max() == len(rows) - 1:
            break
    return random.permutation(rows[np.argsort(ranks, kind="stable")])


def dense_ranks(values: Array) -> Ints:
    return np.unique(values, return_inverse=True)[1]


def _sort_keys(table: Table) -> Iterator[Array]:
    # By name, so that moving a column changes nothing either.
    names = table.schema.number_names + [column.name for column in table.schema.categories]
    columns = [*table.features.numbers.T, *table.features.codes.T]
    for index in sorted(range(len(names)), key=lambda index: names[index].casefold()):
        yield columns[index]
    yield from (key for key in (table.target, table.groups, table.times) if key is not None)
