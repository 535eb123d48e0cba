import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import balanced_accuracy_score, mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from firstfit.data.dataset import Dataset, Rows
from firstfit.diagnostics.learning_curve import subsets
from firstfit.diagnostics.probes import Probes
from firstfit.fitting.objective import CLASS_METRICS, REGRESSION_METRICS


def arrays_of(folder):
    dataset = Dataset.load(folder)
    return dataset.train.features.numbers, dataset.train.y, dataset.validation.features.numbers, dataset.validation.y


def test_the_yardstick_is_untuned_boosting_weighted_as_the_study_is(examine, clean):
    folder = examine(clean().query("y == 'no' or c > 0.5").drop(columns="colour"), metric="balanced_error")
    x, y, new_x, new_y = arrays_of(folder)
    predicted = HistGradientBoostingClassifier(class_weight="balanced").fit(x, y).predict(new_x)
    assert Probes.load(folder).yardstick.score.value == pytest.approx(1 - balanced_accuracy_score(new_y, predicted))


def test_the_learning_curve_refits_the_scaling_with_the_model(examine, clean):
    folder = examine(clean(classes=False).drop(columns="colour"), models={"ridge": {"alpha": [10]}})
    (x, y, new_x, new_y), curve = arrays_of(folder), Probes.load(folder).learning_curve
    assert curve.sizes == [18, 37, 75, 150, 300]
    fits = [make_pipeline(StandardScaler(), Ridge(10)).fit(x[:size], y[:size]) for size in curve.sizes]
    assert curve.validation == pytest.approx([mean_squared_error(new_y, fit.predict(new_x)) for fit in fits])


def test_the_learning_curve_takes_whole_groups_and_the_latest_times():
    units = np.random.default_rng(0).permutation(np.arange(100) // 10)
    (by_group,) = subsets(Rows(None, units, None, units, None), [35])
    (by_time,) = subsets(Rows(None, units, None, None, units), [35])
    assert np.unique(units[by_group], return_counts=True)[1].tolist() == [10, 10, 10]
    assert sorted(units[by_time]) == [7] * 10 + [8] * 10 + [9] * 10


def test_importance_is_twice_the_variance_that_a_column_contributes(examine, clean):
    importance = Probes.load(examine(clean(4000, classes=False))).importance
    assert (importance.columns[0], importance.columns[-1]) == ("a", "c")
    losses = dict(zip(importance.columns, importance.losses, strict=True))
    assert losses == pytest.approx({"a": 8, "b": 0.5, "colour": 4 / 9, "c": 0}, rel=0.2, abs=0.01)


def test_the_surface_is_in_the_inputs_own_units(examine, clean):
    folder = examine(clean(classes=False).eval("a = 1000 * a + 7")[["a", "b", "y"]])
    (x, y, *_), surface = arrays_of(folder), Probes.load(folder).surface
    expected = LinearRegression().fit(x, y).predict([[surface.axes[0][3], surface.axes[1][40]]])
    assert surface.values[40][3] == pytest.approx(expected[0])


@pytest.mark.parametrize("metric", ["auc", "mae"])
def test_the_order_of_the_files_rows_changes_no_result(examine, clean, metric):
    table = clean(classes=metric == "auc")
    first, second = (examine(rows, metric=metric) for rows in (table, table[::-1]))
    pd.testing.assert_frame_equal(*(pd.read_csv(folder / "summary.csv") for folder in (first, second)))
    assert Probes.load(first).importance.losses == pytest.approx(Probes.load(second).importance.losses)


@pytest.mark.parametrize("metric", [*CLASS_METRICS, *REGRESSION_METRICS])
def test_ten_training_rows_give_a_summary_that_agrees_with_the_scores(examine, clean, metric):
    table = clean(14, classes=metric in CLASS_METRICS).assign(b=[1.0, 2.0] + [np.nan] * 12)
    folder = examine(table, metric=metric, models={"least_squares": {}, "knn": {"k": [7]}})
    summary = pd.read_csv(folder / "summary.csv").set_index("family")
    scores = pd.read_csv(folder / "scores.csv").query("split == 'validation' and metric == @metric")
    assert summary.validation.to_dict() == scores.set_index("family").value.to_dict()
    assert summary.recommended.sum() == 1


def test_a_wide_table_is_probed_on_its_most_promising_columns(examine):
    x = np.random.default_rng(0).normal(size=(120, 600))
    x[:, 590] += 4 * (np.arange(120) % 2)
    table = pd.DataFrame(x).add_prefix("x").assign(y=np.arange(120) % 2)
    probes = Probes.load(examine(table, metric="auc", models={"logistic": {"C": [1]}}))
    assert probes.yardstick.score.value > 0.9
    assert "200 of 600 features" in probes.yardstick.sampling
    assert (probes.importance.columns[0], probes.importance.untested) == ("x590", 100)
