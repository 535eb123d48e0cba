"""The exact two-class solvers against their optimality conditions and against scikit-learn."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import make_classification
from sklearn.svm import SVC

from firstfit.solvers.kernels import Kernel, kernel_sums
from firstfit.solvers.low_rank import kernel_factor, solve_factored
from firstfit.solvers.svm_exact import ExactSolver
from firstfit.solvers.svm_linear import solve_linear
from firstfit.solvers.svm_problem import WHOLE_ROWS

CS = np.array([1e-4, 1e-2, 1, 1e2, 1e4, 1e6])


@st.composite
def problems(draw, flaws=("none", "repeated rows", "indicators", "unscaled")):
    """Rows and signed weights. Repeated rows contradict each other, and a class may have one row."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows = draw(st.sampled_from([2, 7, 40, 150, WHOLE_ROWS, WHOLE_ROWS + 1]))
    columns = draw(st.sampled_from([1, 2, 5, 30, 200]))
    x = random.normal(size=(rows, columns))
    noise, threshold = draw(st.sampled_from([0, 0.5, 5])), draw(st.sampled_from([0, 1, 99]))
    y = np.where(x[:, 0] + noise * random.normal(size=rows) > threshold, 1.0, -1.0)
    y[:2] = 1, -1
    x = {
        "none": x,
        "repeated rows": x[random.integers(0, 2 + rows // 4, rows)],
        "indicators": np.c_[x > 0, x <= 0].astype(float),
        "unscaled": x * 10 ** random.uniform(-3, 4, columns) + 10 ** random.uniform(0, 3, columns),
    }[draw(st.sampled_from(flaws))]
    balanced = rows / 2 / np.where(y > 0, (y > 0).sum(), (y < 0).sum())
    return x, y * balanced if draw(st.booleans()) else y


@st.composite
def kernel_problems(draw):
    x, signed = draw(problems())
    gamma = draw(st.sampled_from([0.1, 1, 10])) / x.shape[1]
    if draw(st.booleans()):
        return x, signed, Kernel("rbf", gamma / (x.var() or 1))
    return (
        x,
        signed,
        Kernel("poly", gamma / ((x**2).mean() or 1), draw(st.integers(1, 5)), draw(st.sampled_from([0.0, 1.0]))),
    )


def solve(x, signed, kernel, cs, memory_mb=100):
    [solutions] = ExactSolver(x, [(kernel, np.array(cs, float))], memory_mb).solve(signed)
    return solutions


def assert_optimal(values, beta, limit):
    """beta is feasible, and the margins that it gives meet the KKT conditions or leave a tiny duality gap."""
    y = np.sign(limit)
    alpha, room, margins = y * beta, y * (limit - beta), y * values
    assert (alpha >= 0).all() and (room >= 0).all()
    assert abs(beta.sum()) <= 1e-6 * alpha.sum()
    violations = np.where(margins > 1, (alpha > 0) * (margins - 1), (room > 0) * (1 - margins))
    assert violations.max() < 2e-3 or violations @ np.where(margins > 1, alpha, room) < 1e-4 * alpha.sum()


def oracle(gram, signed, c):
    """scikit-learn's dual objective, which is feasible, so no more than the optimum, wherever it stops."""
    model = SVC(kernel="precomputed", C=c, tol=1e-6, max_iter=100_000)
    model.fit(gram, np.sign(signed), sample_weight=abs(signed))
    beta = model.dual_coef_[0]
    return abs(beta).sum() - beta @ gram[np.ix_(model.support_, model.support_)] @ beta / 2


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@settings(max_examples=60)
@given(kernel_problems())
def test_kernel_solutions_are_optimal_and_as_good_as_scikit_learns(problem):
    x, signed, kernel = problem
    gram, found = kernel.matrix(x, x), solve(x, signed, kernel, CS)
    # Far beyond this, the sum of beta times K has too few digits left in float64.
    assert found.converged[CS * abs(signed).max() * gram.max() <= 1e6].all()
    for step in np.flatnonzero(found.converged):
        beta = found.betas[step]
        assert_optimal(gram @ beta + found.intercepts[step], beta, CS[step] * signed)
        if CS[step] <= 100:
            assert abs(beta).sum() - beta @ gram @ beta / 2 >= oracle(gram, signed, CS[step]) * (1 - 1e-4)


@settings(max_examples=60)
@given(problems())
def test_linear_solutions_converge_and_are_optimal_at_any_c(problem):
    x, signed = problem
    planes, found = solve_linear(x, signed, CS, 100)
    assert found.converged.all()
    for c, plane, beta, intercept in zip(CS, planes, found.betas, found.intercepts, strict=True):
        margins = np.sign(signed) * (x @ plane + intercept)
        primal = plane @ plane / 2 + c * abs(signed) @ np.maximum(0, 1 - 2e-3 * (x.shape[1] >= 100) - 1e-7 - margins)
        assert primal == pytest.approx(abs(beta).sum() - plane @ plane / 2, rel=5e-3 if x.shape[1] >= 100 else 1e-4)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@given(problems(flaws=("none", "repeated rows", "indicators")), st.sampled_from([1e-4, 0.1, 10]))
def test_linear_solutions_are_as_good_as_scikit_learns(problem, c):
    x, signed = problem
    [plane], found = solve_linear(x, signed, np.array([c]), 100)
    [beta] = found.betas
    assert_optimal(x @ plane + found.intercepts[0], beta, c * signed)
    assert abs(beta).sum() - ((beta @ x) ** 2).sum() / 2 >= oracle(x @ x.T, signed, c) * (1 - 1e-4)


@pytest.mark.parametrize("kernel", [Kernel("linear"), Kernel("rbf", 0.3)])
def test_with_no_free_support_vector_the_intercept_is_the_middle_of_its_interval(kernel):
    # Balanced weights put every row on its bound, though in floating point they do not sum to exactly 0.
    x = np.random.default_rng(0).normal(size=(100, 3))
    y = np.where(np.arange(100) < 7, 1, -1)
    signed, cs = y * np.where(y > 0, 50 / 7, 50 / 93), np.array([1e-3, 1e-2])
    found = solve_linear(x, signed, cs, 100)[1] if kernel.kind == "linear" else solve(x, signed, kernel, cs)
    residuals = y - np.outer(cs, signed) @ kernel.matrix(x, x)
    assert (found.betas == np.outer(cs, signed)).all()
    middle = (residuals[:, y < 0].max(axis=1) + residuals[:, y > 0].min(axis=1)) / 2
    assert found.intercepts == pytest.approx(middle, abs=1e-6)


@pytest.mark.parametrize("columns", [6, 60])
@pytest.mark.parametrize("kind", ["rbf", "poly"])
def test_the_memory_budget_changes_no_bit_of_the_result(kind, columns):
    x, y = make_classification(1100, columns, flip_y=0.1, random_state=0)
    kernel = Kernel(kind, 1 / columns, 2, 1.0)
    roomy, *tight = (solve(x, 2.0 * y - 1, kernel, [0.1, 10], memory_mb) for memory_mb in (100, 1, 0))
    assert roomy.converged.all()
    assert_optimal(kernel.matrix(x, x) @ roomy.betas[1] + roomy.intercepts[1], roomy.betas[1], 20.0 * y - 10)
    for found in tight:
        assert (found.betas == roomy.betas).all() and (found.intercepts == roomy.intercepts).all()


def test_rows_left_out_of_a_long_descent_are_optimal_too_at_any_memory_budget():
    x, y = make_classification(4500, 6, flip_y=0.2, random_state=0)
    kernel, signed = Kernel("rbf", 0.2), 2.0 * y - 1
    roomy, tight = (solve(x, signed, kernel, [100], memory_mb) for memory_mb in (200, 10))
    margins = signed * (kernel_sums(x, x, [kernel], roomy.betas)[0] + roomy.intercepts[0])
    assert margins[roomy.betas[0] != 0].max() < 1.002
    assert margins[abs(roomy.betas[0]) < 100].min() > 0.998
    assert (tight.betas == roomy.betas).all()


def test_a_large_c_meets_the_conditions_in_float64_on_many_rows():
    x, y = make_classification(2000, 6, flip_y=0.2, random_state=0)
    kernel, signed = Kernel("rbf", 0.1), 2.0 * y - 1
    found = solve(x, signed, kernel, [3000])
    margins = signed * (kernel.matrix(x, x) @ found.betas[0] + found.intercepts[0])
    assert found.converged.all()
    assert margins[found.betas[0] != 0].max() < 1.002
    assert margins[abs(found.betas[0]) < 3000].min() > 0.998


@pytest.mark.parametrize("seed", range(20))
def test_rounding_from_a_large_beta_does_not_pass_for_convergence_at_a_small_one(seed):
    # Two rows so alike that float32 cannot tell their kernel values apart.
    x = 100 + np.random.default_rng(seed).normal(0, 0.01, (2, 1))
    kernel, signed = Kernel("poly", 1e-3, 4, 0.0), np.array([1.0, -1.0])
    gram, found = kernel.matrix(x, x), solve(x, signed, kernel, CS)
    hard_margin = 2 / (signed @ gram @ signed)
    assert found.converged.all()
    assert found.betas[:, 0] == pytest.approx(np.minimum(CS, hard_margin), rel=2e-3)


def test_a_separating_plane_pays_for_no_slack_at_any_c():
    # Among indicators, rows lie on the margin without being support vectors, which costs the solver digits.
    for seed in range(60):
        x = np.random.default_rng(seed).normal(size=(7, 5))
        x, signed = np.c_[x > 0, x <= 0].astype(float), np.where(x[:, 0] > 0, 1.0, -1.0)
        if np.ptp(signed):
            planes, found = solve_linear(x, signed, CS, 100)
            assert (signed * (x @ planes[-1] + found.intercepts[-1])).min() >= 1 - 1e-12
            assert planes[-1] @ planes[-1] <= 2 * (1 + 1e-4)  # The first column's two indicators alone give 2.


def test_a_hopeless_fit_ends_unconverged():
    random = np.random.default_rng(0)
    x, signed = random.normal(1e4, 1, (300, 3)), random.choice([-1.0, 1.0], 300)
    assert not solve(x, signed, Kernel("poly", 1.0, 4, 1.0), [1, 1e6]).converged.any()


def test_a_radial_kernel_whose_distances_are_lost_to_rounding_is_unconverged():
    random = np.random.default_rng(0)
    x, signed = random.normal(0, 1e9, (50, 2)), random.choice([-1.0, 1.0], 50)
    assert not solve(x, signed, Kernel("rbf", 1.0), [1]).converged.any()
    assert solve(x, signed, Kernel("rbf", 1e-18), [1]).converged.all()


def test_a_polynomial_kernel_factors_with_one_column_for_each_monomial():
    x, kernel = np.random.default_rng(0).normal(size=(400, 6)), Kernel("poly", 0.5, 3, 1.0)
    factor = kernel_factor(kernel, x, 100)
    assert 84 <= factor.shape[1] <= 90  # Rounding may add a few.
    assert factor @ factor.T == pytest.approx(kernel.matrix(x, x), abs=1e-8)
    assert kernel_factor(kernel, x, 50) is None


def test_the_interior_point_and_decomposition_agree():
    x, y = make_classification(200, 4, flip_y=0.1, random_state=0)
    kernel, signed, cs = Kernel("rbf", 0.5), 2.0 * y - 1, np.array([0.1, 10])
    factored = solve_factored(kernel, x, kernel_factor(kernel, x, 200), signed, cs)
    decomposed = solve(x, signed, kernel, cs)
    assert ((factored.betas != 0) == (decomposed.betas != 0)).all()
    assert factored.betas == pytest.approx(decomposed.betas, abs=0.01)
    assert factored.intercepts == pytest.approx(decomposed.intercepts, abs=1e-4)
