import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.kernel_approximation import Nystroem
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import pairwise_kernels

from firstfit.families import kernel_ridge
from firstfit.families.family import Shape, Training
from firstfit.families.table import family_named

seeds = st.integers(0, 2**32 - 1)
ALPHAS = [0.1, 1e-3, 10, 1e-5]


def table(seed, rows, columns):
    """With heavy tails, duplicates and contradictory rows, and a target in large units."""
    rng = np.random.default_rng(seed)
    x = rng.standard_t(5, (rows + 20, columns))
    y = 1e6 + 1e4 * (np.sin(2 * x[:rows, 0]) + rng.normal(0, 0.3, rows))
    x[1:3], y[1] = x[0], y[0]
    return x[:rows], y, x[rows - 5 :]


def sweep(kind, x, y, grid, method="auto"):
    family = family_named(f"kernel_ridge_{kind}")
    return family, family.fit(Training(x, y, 0, None, Shape(*x.shape, 0)), grid, {"method": method})


def standardized(values, y):
    return (values - y.mean()) / y.std()


def assert_equals_scikit_learn(kind, kernels, x, y, new, alphas=ALPHAS):
    grid = [{"alpha": alpha, **kernel} for alpha in alphas for kernel in kernels]
    family, fit = sweep(kind, x, y, grid)
    assert fit.converged.all()
    for found, setting in zip(family.predict(fit, new).values, grid, strict=True):
        expected = KernelRidge(kernel=kind, **setting).fit(x, standardized(y, y)).predict(new)
        assert_allclose(standardized(found, y), expected, atol=1e-4, rtol=1e-4)


@settings(max_examples=12)
@given(seeds, st.sampled_from([(12, 1), (150, 3), (40, 300), (700, 2), (700, 12)]))
def test_the_radial_kernel_equals_scikit_learn(seed, shape):
    kernels = [{"gamma": multiple / shape[1]} for multiple in (0.1, 1, 10)]
    assert_equals_scikit_learn("rbf", kernels, *table(seed, *shape))


@settings(max_examples=12)
@given(seeds, st.sampled_from([(12, 1), (30, 8), (40, 300), (700, 4), (700, 25)]), st.sampled_from([0, 1, 2.5]))
def test_the_polynomial_kernel_equals_scikit_learn(seed, shape, coef0):
    kernels = [{"gamma": 0.5 / shape[1], "degree": degree, "coef0": coef0} for degree in (1, 2, 3)]
    assert_equals_scikit_learn("poly", kernels, *table(seed, *shape))


@settings(max_examples=6)
@given(seeds, st.sampled_from([60, 900]))
def test_coefficients_solve_the_system_on_unscaled_columns(seed, rows):
    x, y, _ = table(seed, rows, 3)
    x = x * [1e-3, 30, 1] + [0, 0, 1e8]
    grid = [{"alpha": alpha, "gamma": gamma} for alpha in (1e-6, 1e-2, 1e4) for gamma in (1e-3, 50)]
    family, fit = sweep("rbf", x, y, grid)
    for found, model, setting in zip(family.predict(fit, x).values, fit.each, grid, strict=True):
        residual = y - found - setting["alpha"] * model["coefficients"]
        assert np.sqrt(np.mean(residual**2)) < 1e-4 * y.std()


@pytest.mark.parametrize("shape", [(8, 4), (60, 2), (30, 40)])
def test_no_penalty_gives_the_solution_of_least_norm(shape):
    x, y, new = table(0, *shape)
    kernel = {"gamma": 0.3, "degree": 3, "coef0": 1}
    coefficients = np.linalg.pinv(pairwise_kernels(x, metric="poly", **kernel), 1e-12) @ standardized(y, y)
    family, fit = sweep("poly", x, y, [{"alpha": 0, **kernel}])
    expected = pairwise_kernels(new, x, metric="poly", **kernel) @ coefficients
    assert_allclose(standardized(family.predict(fit, new).values[0], y), expected, atol=1e-6)


def test_a_polynomial_in_few_unscaled_columns_is_recovered():
    x = np.random.default_rng(0).uniform(0, [1000, 1], (500, 2))
    y = x[:, 0] ** 3 / 1e9 + x[:, 1] ** 2
    family, fit = sweep("poly", x, y, [{"alpha": 1e-8, "gamma": 1, "degree": 3, "coef0": 1}])
    assert_allclose(family.predict(fit, x).values[0], y, atol=1e-6)


@pytest.mark.parametrize(("rows", "unit"), [(400, 1e4), (900, 1e4), (50, 1e100)])
def test_a_system_that_rounding_has_spoilt_is_flagged_and_still_predicts(rows, unit):
    x, y, new = table(0, rows, 30)
    x[:, 0] *= unit
    family, fit = sweep("poly", x, y, [{"alpha": 1e-3, "gamma": 1, "degree": 3, "coef0": 1}])
    assert not fit.converged.any()
    assert_allclose(family.predict(fit, new).values, y.mean())


@pytest.mark.parametrize("rows", [20, 500])
def test_a_constant_target_is_predicted(rows):
    x, _, new = table(0, rows, 2)
    family, fit = sweep("rbf", x, np.full(rows, 7.0), [{"alpha": 1, "gamma": 1}])
    assert fit.converged.all()
    assert_allclose(family.predict(fit, new).values, 7)


def test_the_approximation_equals_ridge_on_scikit_learns_features(monkeypatch):
    monkeypatch.setattr(kernel_ridge, "LANDMARKS", 40)
    x, y, new = table(0, 4000, 4)
    family, fit = sweep("rbf", x, y, [{"alpha": 0.1, "gamma": 0.3}], "nystroem")
    features = Nystroem(gamma=0.3, n_components=40).fit(x[:40]).transform
    expected = Ridge(0.1, fit_intercept=False).fit(features(x), standardized(y, y)).predict(features(new))
    assert_allclose(standardized(family.predict(fit, new).values[0], y), expected, atol=1e-6)


def test_the_approximation_is_named_past_the_stated_size_or_when_forced():
    label = family_named("kernel_ridge_rbf").approximation
    assert label(Shape(20_000, 8, 0), {"method": "auto"}) is None
    assert label(Shape(20_001, 8, 0), {"method": "exact"}) is None
    assert label(Shape(20_001, 8, 0), {"method": "auto"}) == "Nyström, 1,500 landmarks"
    assert label(Shape(100, 8, 0), {"method": "nystroem"}) == "Nyström, 100 landmarks"
