from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from firstfit.families import knn
from firstfit.families.family import Shape, Training

seeds = st.integers(0, 2**32 - 1)
both_searches = pytest.mark.parametrize("tree", [True, False], ids=["tree", "product"])


def predictions(x, y, new, ks, *, tree=False, classes=0, weights=None, ties="nearest"):
    training = Training(np.array(x, float), np.array(y), classes, weights, Shape(*np.shape(x), classes))
    with patch.object(knn, "_tree_pays", return_value=tree):
        fit = knn.FAMILY.fit(training, [{"k": k} for k in ks], {"ties": ties})
    return knn.FAMILY.predict(fit, np.array(new, float))


def neighbours(x, new, k, tree):
    """With each row's number as its target, the means for every k spell out the neighbours in order."""
    ks = np.arange(1, k + 1)
    sums = predictions(x, np.arange(len(x), dtype=float), new, ks, tree=tree).values.T * ks
    return np.diff(sums, prepend=0).round().astype(int)


@both_searches
@given(seeds, st.sampled_from([(20, 1), (65, 3), (300, 40), (2500, 5)]), st.integers(2, 5))
def test_every_k_equals_scikit_learn(tree, seed, shape, classes):
    rng = np.random.default_rng(seed)
    x, new = rng.normal(size=shape), rng.normal(size=(70, shape[1]))
    y, ks = np.arange(len(x)) % classes, [20, 1, 6]
    voted = predictions(x, y, new, ks, tree=tree, classes=classes, ties="first_class")
    averaged = predictions(x, x[:, 0], new, ks, tree=tree)
    for index, k in enumerate(ks):
        peer = KNeighborsClassifier(k).fit(x, y)
        assert_array_equal(voted.values[index], peer.predict(new))
        assert_allclose(voted.scores[index] / k, peer.predict_proba(new))
        assert_allclose(averaged.values[index], KNeighborsRegressor(k).fit(x, x[:, 0]).predict(new))


@both_searches
@given(seeds, st.integers(1, 6), st.sampled_from([30, 700, 5000]), st.sampled_from([1, 0.1, 3e-30, 7e25]))
def test_equally_distant_rows_are_taken_in_order_whatever_the_units(tree, seed, columns, rows, unit):
    rng = np.random.default_rng(seed)
    x, new = rng.integers(3, size=(rows, columns)), rng.integers(4, size=(40, columns))
    expected = cdist(new, x, "sqeuclidean").argsort(axis=1, kind="stable")[:, :20]
    assert_array_equal(neighbours((x + 17.3) * unit, (new + 17.3) * unit, 20, tree), expected)


@both_searches
@given(seeds, st.sampled_from([1e3, 1e9]), st.sampled_from([1, 1e19, 1e60]))
def test_offsets_far_clusters_and_outliers_leave_the_search_exact(tree, seed, offset, outlier):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(9000, 8)) * 10 ** rng.uniform(-3, 1, 8) + offset * rng.integers(1, 3, (9000, 1))
    x[rng.choice([0, 8900]) + np.arange(30), 0] = outlier
    new = x[np.r_[:5, 500:520, 8900:8905]] + rng.normal(size=(30, 8))
    # Seen from an outlier, many rows are equally far to nine digits, so the distances are what must agree.
    distances = cdist(new, x)
    found = np.take_along_axis(distances, neighbours(x, new, 10, tree), axis=1)
    assert_allclose(found, np.sort(distances)[:, :10], rtol=3e-9)


@both_searches
def test_k_may_be_all_the_rows_and_votes_do_not_overflow(tree):
    x, y = np.arange(600.0)[:, None], np.arange(600) // 400
    found = predictions(x, y, [[599]], [1, 600], tree=tree, classes=2)
    assert found.scores.tolist() == [[[0, 1]], [[400, 200]]]
    assert found.values.tolist() == [[1], [0]]


@pytest.mark.parametrize(("ties", "winners"), [("nearest", [2, 2, 2, 1, 1]), ("first_class", [2, 1, 0, 1, 0])])
def test_a_tied_vote_follows_the_chosen_rule(ties, winners):
    found = predictions([[1], [2], [3], [4], [5]], [2, 1, 0, 1, 0], [[0]], range(1, 6), classes=3, ties=ties)
    assert found.values.ravel().tolist() == winners


def test_class_weights_decide_the_label_and_leave_the_votes_unweighted():
    x, y = np.arange(8.0)[:, None], [0, 0, 1, 0, 0, 0, 0, 1]
    found = predictions(x, y, [[0]], [3, 4, 5], classes=2, weights=np.array([8 / 12, 8 / 4]))
    assert found.values.ravel().tolist() == [1, 0, 0]
    assert found.scores[:, 0].tolist() == [[2, 1], [3, 1], [4, 1]]


def test_only_hours_of_tuning_are_cut_short_and_the_label_says_so():
    for shape in (Shape(1_000_000, 20, 2), Shape(20_000_000, 3, 0)):
        assert knn.FAMILY.tuning_rows(shape, {}) == shape.rows
        assert knn.FAMILY.approximation(shape, {}) is None
    huge = Shape(20_000_000, 20, 2)
    rows = knn.FAMILY.tuning_rows(huge, {})
    assert 1_000_000 < rows < huge.rows
    assert knn.FAMILY.approximation(huge, {}) == f"tuned on {rows:,} rows"
