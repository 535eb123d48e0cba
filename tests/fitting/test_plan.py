from itertools import product

import pytest

from firstfit.data.normalization import Outline
from firstfit.fitting.plan import make_plan


def sweeps(rows, folds):
    outline = Outline("table.csv", rows, rows // 3, 20, ["a", "b"], [rows // 2] * 2, folds, rows // 2, 0.05)
    return make_plan(outline, {"metric": "auto", "positive": None, "models": None}).sweeps


@pytest.mark.parametrize("folds", [2, 5, 10])
@pytest.mark.parametrize("rows", [100, 5000, 8000, 12_000, 20_000, 50_000, 10**6])
def test_every_fit_of_every_setting_is_in_exactly_one_job(rows, folds):
    fits = ["final", *(f"fold{fold}" for fold in range(1, folds + 1))]
    for sweep in sweeps(rows, folds).values():
        planned = [fit for part in sweep.parts for fit in product(part.fits, part.indices)]
        assert sorted(planned) == sorted(product(fits, range(len(sweep.grid.settings))))
        assert len({part.name for part in sweep.parts}) == len(sweep.parts)


def test_a_sweep_gets_more_jobs_as_the_table_grows():
    counts = [len(sweeps(rows, 5)["svm_rbf"].parts) for rows in range(1000, 50_000, 1000)]
    assert counts == sorted(counts)
    assert {1, 2, 6, 18} <= set(counts)


def test_a_small_table_gets_one_job_per_family_and_a_large_one_dozens():
    assert {len(sweep.parts) for sweep in sweeps(1000, 5).values()} == {1}
    assert sum(len(sweep.parts) for sweep in sweeps(750_000, 5).values()) >= 36
