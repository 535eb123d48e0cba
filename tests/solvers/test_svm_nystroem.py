import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import make_classification
from sklearn.svm import SVC

from firstfit.solvers.kernels import Kernel
from firstfit.solvers.svm_nystroem import solve_approximately

kernels = st.sampled_from([Kernel("rbf", 0.2), Kernel("poly", 0.2, 2, 1.0)])


@given(kernels, st.sampled_from([50, 700, 13_000]), st.sampled_from([1.0, 7.0]), st.integers(0, 99))
def test_the_rounded_hinge_objective_is_at_its_minimum(kernel, rows, weight, seed):
    x, y = make_classification(rows, 5, flip_y=0.1, random_state=seed)
    signed, cs = np.where(y, weight, -1.0), np.array([1e-4, 1, 100])
    landmarks, found = solve_approximately(kernel, x, signed, cs, 30)
    assert found.converged.all()
    design = np.c_[kernel.matrix(x, x[landmarks]), np.ones(rows)]
    penalty = np.pad(design[landmarks, :-1], (0, 1))
    for c, plane in zip(cs, np.c_[found.betas, found.intercepts], strict=True):
        alpha = c * abs(signed) * np.clip(1.5 - np.sign(signed) * (design @ plane), 0, 1)
        gradient = penalty @ plane - (np.sign(signed) * alpha) @ design
        # The loss bends at most this much, so a step could gain at least half of `gain`.
        gain = gradient @ np.linalg.lstsq(penalty + c * design.T * abs(signed) @ design, gradient)[0]
        assert gain < 1e-4 * alpha.sum()


@pytest.mark.parametrize("kernel", [Kernel("rbf", 0.1), Kernel("poly", 0.1, 3, 1.0)])
def test_the_error_is_within_half_a_point_of_the_exact_svms(kernel):
    x, y = make_classification(12_000, 6, n_informative=4, flip_y=0.05, random_state=0)
    x /= x.std(axis=0)
    train, test = slice(3000), slice(3000, None)
    landmarks, found = solve_approximately(kernel, x[train], 2.0 * y[train] - 1, np.array([10.0]), 300)
    predicted = kernel.matrix(x[test], x[landmarks]) @ found.betas[0] + found.intercepts[0] > 0
    exact = SVC(kernel=kernel.kind, C=10, gamma=0.1, coef0=1).fit(x[train], y[train])
    assert (predicted == y[test]).mean() > exact.score(x[test], y[test]) - 0.005


def test_a_rare_class_at_the_end_still_gives_landmarks():
    x = np.random.default_rng(0).normal(size=(15_000, 2))
    x[-3:] += 8
    signed = np.where(np.arange(len(x)) < len(x) - 3, -1.0, 1.0)
    kernel = Kernel("rbf", 0.5)
    landmarks, found = solve_approximately(kernel, x, signed, np.array([10.0]), 40)
    assert (np.sign(kernel.matrix(x, x[landmarks]) @ found.betas[0] + found.intercepts[0]) == signed).all()
