import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from firstfit.solvers.normal_equations import normal_factor, solve_normal


@given(st.integers(1, 40), st.sampled_from([1, 15, 16, 17, 255, 256, 257, 700]), st.integers(0, 2**32))
def test_the_change_is_lapacks_for_any_shape(size, rows, seed):
    random = np.random.default_rng(seed)
    design = np.vstack([random.normal(size=(size - 1, rows)), np.ones(rows)])
    weight, vector = 10 ** random.uniform(-3, 3, rows), random.normal(size=size)
    expected = np.linalg.solve(design * weight @ design.T + np.diag(np.arange(size) < size - 1), vector)
    solve_normal(normal_factor(design, weight), vector)
    assert vector == pytest.approx(expected, abs=1e-8 * abs(expected).max())


def test_a_direction_lost_to_rounding_stays_put():
    design, vector = np.array([[2.0], [1.0]]), np.array([4.0, 2.0])
    solve_normal(normal_factor(design, np.array([2.0**80])), vector)
    assert vector.tolist() == [2.0**-80, 0]
