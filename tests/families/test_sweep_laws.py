"""What callers rely on in the baseline, linear, neighbour and kernel ridge families."""

import io
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from firstfit.families.family import Fit, Shape, Training
from firstfit.families.table import family_named

POLYNOMIALS = [{"alpha": 1e-3, "gamma": 0.1, "degree": degree, "coef0": 1} for degree in (1, 3)]
SWEEPS = [
    ("baseline", 3, [{}]),
    ("least_squares", 0, [{}]),
    ("least_squares", 7, [{}]),
    ("ridge", 0, [{"alpha": 1}, {"alpha": 0}]),
    ("logistic", 2, [{"C": 1}, {"C": np.inf}]),
    ("logistic", 7, [{"C": 1}, {"C": 100}]),
    ("knn", 0, [{"k": 9}, {"k": 2}]),
    ("knn", 7, [{"k": 9}, {"k": 2}]),
    ("kernel_ridge_poly", 0, POLYNOMIALS),
    ("kernel_ridge_rbf", 0, [{"alpha": 1e-3, "gamma": 1}, {"alpha": 1, "gamma": 0.1}]),
]
every_sweep = pytest.mark.parametrize(("name", "classes", "grid"), SWEEPS, ids=[sweep[0] for sweep in SWEEPS])


def training_of(rows, columns, classes):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(rows, columns))
    x[:, -1:] = x[:, :1]
    x.flags.writeable = False
    y = np.arange(rows) % classes if classes else rng.normal(size=rows)
    return Training(x, y, classes, None, Shape(rows, columns, classes))


def stored(arrays):
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **arrays)
    return dict(np.load(io.BytesIO(file.getvalue())))


@every_sweep
@pytest.mark.parametrize("columns", [0, 2, 15])
def test_a_stored_setting_predicts_a_lone_row_as_the_sweep_did(name, classes, grid, columns):
    family, training = family_named(name), training_of(450, columns, classes)
    fit = family.fit(training, grid, {})
    together = family.predict(fit, training.x).values
    assert fit.converged.all()
    assert_array_equal(family.predict(family.fit(training, grid, {}), training.x).values, together)
    assert family.predict(fit, training.x[:0]).values.shape == (len(grid), 0)
    for index in range(len(grid)):
        kept = family.keep(fit, index)
        loaded = Fit(stored(kept.shared), [stored(kept.each[0])], kept.converged)
        assert_allclose(family.predict(loaded, training.x[7:8]).values[0], together[index, 7:8], atol=1e-9)


@every_sweep
@pytest.mark.parametrize("shape", [(1200, 30), (60, 5000), (30_000, 3)])
def test_memory_stays_within_the_declared_cost(monkeypatch, name, classes, grid, shape):
    monkeypatch.setattr("firstfit.families.kernel_ridge.LANDMARKS", 100)
    family, training = family_named(name), training_of(*shape, classes)
    small = training_of(50, shape[1], classes)
    family.predict(family.fit(small, grid, {}), small.x)  # Imports and compilation are not the family's.
    tracemalloc.start()
    try:
        family.predict(family.fit(training, grid, {}), training.x)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak / 2**20 <= family.cost(training.whole, grid, {}).memory_mb


def test_planning_imports_no_heavy_library():
    program = f"""
import sys
from math import inf
from firstfit.families.family import Shape
from firstfit.families.table import family_named
for name, classes, grid in {SWEEPS}:
    family, shape = family_named(name), Shape(10**6, 20, classes)
    family.cost(shape, grid, {{}}), family.approximation(shape, {{}}), family.tuning_rows(shape, {{}})
print(sorted({{"numba", "scipy", "sklearn"}} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
