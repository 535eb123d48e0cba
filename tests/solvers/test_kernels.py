import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics.pairwise import pairwise_kernels

from firstfit.solvers.kernel_rows import KernelMatrix, exact_sums, operands
from firstfit.solvers.kernels import Kernel, kernel_sums
from firstfit.solvers.nystroem import NystroemMap

kernels = st.one_of(
    st.just(Kernel("linear")),
    st.builds(Kernel, st.just("poly"), st.floats(0.01, 1), st.integers(1, 6), st.floats(0, 2)),
    st.builds(Kernel, st.just("rbf"), st.floats(0.001, 10)),
)


def oracle(kernel, a, b):
    return pairwise_kernels(
        a, b, kernel.kind, filter_params=True, gamma=kernel.gamma, degree=kernel.degree, coef0=kernel.coef0
    )


def normal(*shape):
    return np.random.default_rng(shape).normal(size=shape)


@given(kernels)
def test_kernel_values_are_scikit_learns(kernel):
    a, b = normal(9, 4), normal(5, 4)
    assert kernel.matrix(a, b) == pytest.approx(oracle(kernel, a, b))
    assert kernel.diagonal(a) == pytest.approx(oracle(kernel, a, a).diagonal())
    assert Kernel.from_array(kernel.kind, kernel.to_array()) == kernel


def test_a_columns_offset_does_not_change_the_radial_kernel():
    a, kernel = normal(20, 3), Kernel("rbf", 0.5)
    assert kernel.matrix(a + 1e8, a + 1e8) == pytest.approx(oracle(kernel, a, a), abs=1e-7)


@pytest.mark.parametrize("kind", ["poly", "rbf"])
def test_sums_over_tiles_equal_the_whole_product(kind):
    x, points, coefficients = normal(300, 3), normal(700, 3), normal(3, 2, 700)
    several = [Kernel(kind, gamma, 3, 1.0) for gamma in (0.1, 2.0, 0.1)]
    expected = [own @ oracle(kernel, points, x) for kernel, own in zip(several, coefficients, strict=True)]
    np.testing.assert_allclose(kernel_sums(x, points, several, coefficients), expected, rtol=1e-9, atol=1e-9)
    assert not kernel_sums(x, points[:0], several, coefficients[:, 0, :0]).any()


@given(kernels, st.sampled_from([(600, 3), (600, 40), (600, 120), (30, 50)]), st.booleans())
def test_compiled_rows_are_the_kernels_for_dense_sparse_and_wide_tables(kernel, shape, sparse):
    x = normal(*shape)
    x = (np.where(x > 1, x, 0.3) if sparse else x) / shape[1] ** 0.5
    degree = 0 if kernel.kind == "rbf" else kernel.degree
    matrix = KernelMatrix(*operands(kernel, x), kernel.gamma, kernel.coef0, degree, kernel.diagonal(x))
    rows, beta = np.arange(len(x) - 29, len(x)), normal(len(x))
    assert exact_sums(matrix, rows, beta) == pytest.approx(oracle(kernel, x[rows], x) @ beta, rel=1e-9, abs=1e-9)


@given(kernels)
def test_nystroem_features_give_the_kernel_against_their_landmarks_even_if_those_repeat(kernel):
    x = np.repeat(normal(40, 3), 2, axis=0)
    features = NystroemMap.of(kernel, x, 30).features(x)
    expected = oracle(kernel, x, x[:30])
    assert features.shape[1] <= 15
    assert features @ features[:30].T == pytest.approx(expected, abs=1e-4 * abs(expected).max())
