"""Least squares, ridge and logistic regression."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import logsumexp, softmax
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge, RidgeClassifier

from firstfit.families.family import Shape, Training
from firstfit.families.least_squares import FAMILY as LEAST_SQUARES
from firstfit.families.logistic import FAMILY as LOGISTIC
from firstfit.families.ridge import FAMILY as RIDGE
from firstfit.solvers import cross_entropy, logistic

seeds = st.integers(0, 2**32 - 1)
shapes = st.sampled_from([(12, 1), (60, 4), (200, 9), (20, 19), (20, 20), (15, 70)])
COSTS = [1e6, 1e-4, 1, 100]


def fitted(family, x, y, settings=({},), classes=0, weighted=False):
    weights = len(y) / (classes * np.bincount(y)) if weighted else None
    return family.fit(Training(x, y, classes, weights, Shape(*x.shape, classes)), settings, {})


def labelled(seed, shape, classes, awkward=False):
    """If awkward: duplicates, contradictory rows, a class of one row, and columns in wild units."""
    rng = np.random.default_rng(seed)
    y = np.arange(shape[0]) % classes
    x = rng.normal(size=shape) + rng.normal(size=(classes, shape[1]))[y]
    if awkward:
        x[1], x[classes] = x[0], x[0]
        y[classes:][y[classes:] == classes - 1] = 0
        x = (x + rng.normal(size=shape[1]) * 100) * 10 ** rng.uniform(-3, 4, shape[1])
    return x, y


@given(seeds, shapes, st.booleans())
def test_ridge_and_least_squares_equal_scikit_learn(seed, shape, collinear):
    rng = np.random.default_rng(seed)
    x, y = rng.normal(3, size=shape), rng.normal(50, size=shape[0])
    if collinear:
        x = np.column_stack([x, 3 * x[:, 0] + 1, np.full(len(x), 0.1)])
    alphas = [1e3, 0, 1e-3, 1]
    fit = fitted(RIDGE, x, y, [{"alpha": alpha} for alpha in alphas])
    new = rng.normal(size=(7, x.shape[1]))
    for index, alpha in enumerate(alphas):
        peer = (Ridge(alpha, solver="svd") if alpha else LinearRegression()).fit(x, y)
        weights = RIDGE.weights(fit, index)
        assert_allclose(weights.coefficients[0], peer.coef_, atol=1e-7, rtol=1e-6)
        assert_allclose(weights.intercepts[0], peer.intercept_, rtol=1e-6)
        assert_allclose(RIDGE.predict(fit, new).values[index], peer.predict(new), rtol=1e-6)


@given(seeds, st.booleans())
def test_units_and_offsets_do_not_change_least_squares(seed, collinear):
    rng = np.random.default_rng(seed)
    x, y = rng.normal(size=(80, 4)), rng.normal(size=80)
    expected = LinearRegression().fit(x, y).predict(x)
    x = x * [1e-4, 1, 1e6, 1] + [0, 1e8, 0, 0] if collinear else x * [1e-12, 1, 1e12, 1] + [0, 1e8, 0, 0]
    if collinear:
        x = np.column_stack([x, x[:, 1] * 1.8 + 32, x[:, 2] / 3])
    assert_allclose(LEAST_SQUARES.predict(fitted(LEAST_SQUARES, x, y), x).values[0], expected, atol=1e-6)


def test_ridge_on_unscaled_columns_equals_exact_arithmetic():
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(12, 3)) * [1e9, 1e-2, 1], rng.normal(size=12)
    design = sympy.Matrix([[1, *map(Fraction, row)] for row in x])
    exact = (design.T * design + sympy.diag(0, *[Fraction(1, 1024)] * 3)).solve(
        design.T * sympy.Matrix(list(map(Fraction, y)))
    )
    found = RIDGE.weights(fitted(RIDGE, x, y, [{"alpha": 1 / 1024}]), 0)
    assert_allclose([*found.intercepts, *found.coefficients[0]], np.array(exact, float).ravel(), rtol=1e-9)


def test_collinear_rows_read_in_many_blocks_take_the_least_norm():
    x = np.eye(3)[np.arange(60_000) % 3]
    found = LEAST_SQUARES.weights(fitted(LEAST_SQUARES, x, x @ [1.0, 2.0, 6.0]), 0)
    assert_allclose(found.coefficients, [[-2, -1, 3]])


@pytest.mark.parametrize("family", [LEAST_SQUARES, LOGISTIC])
def test_constant_columns_leave_the_class_shares(family):
    x, y = np.full((12, 2), 0.1), np.array([0] * 3 + [1] * 9)
    found = family.weights(fitted(family, x, y, [{"C": np.inf}], classes=2), 0)
    assert not found.coefficients.any()
    assert_allclose(found.intercepts, np.log(3) if family is LOGISTIC else 0.5, rtol=1e-4)


@given(seeds, st.integers(2, 4), st.booleans())
def test_least_squares_on_indicators_equals_scikit_learn(seed, classes, weighted):
    x, y = labelled(seed, (61, 4), classes)
    y[-15:] = 0
    peer = RidgeClassifier(alpha=0, class_weight="balanced" if weighted else None).fit(x, y)
    found = LEAST_SQUARES.predict(fitted(LEAST_SQUARES, x, y, classes=classes, weighted=weighted), x)
    margins = peer.decision_function(x)
    assert_allclose(found.scores[0], np.outer(margins, [-0.5, 0.5]) if classes == 2 else margins, atol=1e-6)
    assert (found.values[0] == peer.predict(x)).all()


def objective_and_slopes(x, y, row_weights, cost, intercepts, coefficients):
    """scikit-learn's objective over C, and its gradient on standardized columns."""
    scores = x @ coefficients.T + intercepts
    scores = np.column_stack([np.zeros(len(x)), scores]) if len(intercepts) == 1 else scores
    loss = row_weights @ (logsumexp(scores, axis=1) - scores[np.arange(len(y)), y])
    errors = ((softmax(scores, axis=1) - np.eye(scores.shape[1])[y]).T * row_weights)[-len(intercepts) :]
    slopes = (errors @ (x - x.mean(axis=0)) + coefficients / cost) / np.sqrt(x.var(axis=0) + 1 / cost)
    return loss + (coefficients**2).sum() / (2 * cost), np.column_stack([slopes, errors.sum(axis=1)])


def assert_optimal(x, y, classes, weighted, costs):
    fit = fitted(LOGISTIC, x, y, [{"C": cost} for cost in costs], classes, weighted)
    assert fit.converged.all()
    row_weights = (len(y) / (classes * np.bincount(y)))[y] if weighted else np.ones(len(y))
    for index, cost in enumerate(costs):
        found = LOGISTIC.weights(fit, index)
        ours, slopes = objective_and_slopes(x, y, row_weights, cost, found.intercepts, found.coefficients)
        peer = LogisticRegression(C=cost, tol=1e-10, max_iter=200).fit(x, y, sample_weight=row_weights)
        theirs, _ = objective_and_slopes(x, y, row_weights, cost, peer.intercept_, peer.coef_)
        assert ours <= theirs * (1 + 1e-6) + 1e-10
        assert np.abs(slopes).max() < 2e-5 * len(y)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@given(seeds, shapes, st.integers(2, 4), st.booleans(), st.booleans())
def test_logistic_regression_reaches_its_optimum(seed, shape, classes, awkward, weighted):
    assert_optimal(*labelled(seed, shape, classes, awkward), classes, weighted, COSTS)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("cells", [cross_entropy.CLASS_HESSIAN_CELLS, 0])
def test_logistic_regression_converges_where_the_full_hessian_is_too_large(monkeypatch, cells):
    monkeypatch.setattr(cross_entropy, "CLASS_HESSIAN_CELLS", cells)
    x, y = labelled(0, (500, 100), 26)
    assert_optimal(x + np.random.default_rng(0).normal(0, 4, x.shape), y, 26, False, [0.01, 1000])


@given(seeds, st.integers(2, 4))
def test_logits_give_scikit_learns_probabilities(seed, classes):
    x, y = labelled(seed, (80, 3), classes)
    found = LOGISTIC.predict(fitted(LOGISTIC, x, y, [{"C": 2}], classes), x)
    peer = LogisticRegression(C=2, tol=1e-10, max_iter=1000).fit(x, y)
    assert_allclose(softmax(found.scores[0], axis=1), peer.predict_proba(x), atol=5e-5)
    assert (found.values[0] == peer.predict(x)).all()


@given(seeds, st.sampled_from([(60, 3), (15, 70)]), st.integers(2, 4))
def test_separable_classes_without_a_penalty_are_separated_by_finite_weights(seed, shape, classes):
    x, y = labelled(seed, shape, classes)
    x[:, 0] += 30 * y
    fit = fitted(LOGISTIC, x, y, [{"C": np.inf}], classes)
    assert fit.converged.all()
    assert np.abs(LOGISTIC.weights(fit, 0).coefficients).max() < 100
    assert (LOGISTIC.predict(fit, x).values[0] == y).all()


def test_without_a_penalty_collinear_columns_share_their_weight_by_least_norm():
    x, y = labelled(1, (200, 1), 2)
    alone = LogisticRegression(C=np.inf, tol=1e-10).fit(x, y).coef_
    found = LOGISTIC.weights(fitted(LOGISTIC, x * [1, 2], y, [{"C": np.inf}], 2), 0)
    assert_allclose(found.coefficients, alone * [0.2, 0.4], rtol=1e-4)


def test_a_fit_that_runs_out_of_iterations_says_so(monkeypatch):
    monkeypatch.setattr(logistic, "MAX_ITERATIONS", 2)
    assert not fitted(LOGISTIC, *labelled(0, (60, 4), 3), [{"C": 100}], 3).converged.any()


def test_the_published_coefficients_of_the_heart_study(shared_data):
    table = pd.read_csv(shared_data / "saheart.csv").drop(columns=["adiposity", "typea"])
    y = table.pop("chd").to_numpy()
    x = np.ascontiguousarray(table.assign(famhist=table.famhist == "Present"), float)
    found = LOGISTIC.weights(fitted(LOGISTIC, x, y, [{"C": np.inf}], 2), 0)
    assert found.contrasts == [(1, 0)]
    assert found.intercepts.round(3).tolist() == [-4.130]
    assert found.coefficients.round(3).tolist() == [[0.006, 0.080, 0.185, 0.939, -0.035, 0.001, 0.043]]
