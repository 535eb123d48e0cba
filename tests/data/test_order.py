import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from firstfit.data.order import seeded_order

VALUES = st.sampled_from([0.0, -0.0, 1.0, -2.5, 1e300, np.nan])


@given(st.lists(st.tuples(VALUES, VALUES, VALUES, VALUES), min_size=1, max_size=40), st.integers(0, 99))
def test_the_order_is_a_shuffle_of_the_rows_sorted_by_their_keys(table, seed):
    keys = np.array(table).T
    rows = np.random.default_rng(seed).permutation(len(table))[: 1 + seed % len(table)]
    expected = np.random.default_rng(seed).permutation(rows[np.lexsort(keys[::-1, rows])])
    assert seeded_order(keys, rows, np.random.default_rng(seed)).tolist() == expected.tolist()
