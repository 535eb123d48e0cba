"""Awkward tables, and what a study does with them."""

import numpy as np
import pandas as pd
import pytest

from firstfit import InputError
from firstfit.scoring.tuning import Tuning

KNN = {"knn": {"k": [1, 3]}}
ALL_STEPS = ("score", "store", "compare", "survey", "diagnose")


def checks(study, name):
    return study.checks[study.checks.check == name]


def test_a_table_sorted_by_class_has_every_class_in_every_fold(quick_study, table_of):
    table = table_of(0, 120, 3).sort_values("y", ignore_index=True)
    counts = pd.crosstab(quick_study(table, models=KNN).rows.fold.fillna(0), table.y)
    assert counts.to_numpy().tolist() == [[10] * 3] + [[6] * 3] * 5


def test_a_tied_vote_goes_to_the_nearest_class(quick_study):
    table = pd.DataFrame({"x": np.arange(12) * 1.5, "y": ["a", "b"] * 6})
    new = pd.DataFrame({"x": [1.4, 0.1]})
    for ties, expected in (("nearest", ["b", "a"]), ("first_class", ["a", "a"])):
        study = quick_study(table, validation=table, models={"knn": {"k": [2], "ties": ties}})
        assert study.predict(new, "knn").prediction.tolist() == expected


def test_a_saved_row_index_is_left_out_unless_kept(quick_study, table_of):
    table = table_of(1).sort_values("y", ignore_index=True).reset_index(names="Unnamed: 0")
    left_out = quick_study(table, models=KNN, steps=ALL_STEPS)
    assert checks(left_out, "identifier").column.tolist() == ["Unnamed: 0"]
    pd.testing.assert_frame_equal(left_out.scores, quick_study(table.iloc[:, 1:], models=KNN).scores)
    assert quick_study(table, models=KNN, keep=["Unnamed: 0"]).columns.fate[0] == "used"


@pytest.mark.parametrize(
    "labels", [("01", "02"), ("TRUE", "FALSE"), ("None", "Some"), ("NA", "EU"), ("1.0", "2.0"), ("=1+1", "-1")]
)
def test_labels_come_back_as_typed(quick_study, table_of, labels):
    table = table_of(2)
    study = quick_study(table.assign(y=table.y.map(dict(zip("pq", labels, strict=True)))), models=KNN)
    assert set(study.predictions.truth) == set(study.predictions.knn) == set(labels)
    assert set(study.predict(table, "knn").prediction) == set(labels)


@pytest.mark.parametrize("rare_rows", [1, 3])
def test_a_class_with_fewer_rows_than_folds_runs_in_every_family_and_is_reported(quick_study, table_of, rare_rows):
    table = table_of(3, 60)
    table.loc[: rare_rows - 1, "y"] = "rare"
    study = quick_study(table, steps=ALL_STEPS)
    assert len(study.families) == 7
    assert "rare" in checks(study, "rare_class").message.item()


def test_a_fold_that_trains_on_one_class_predicts_it(quick_study, table_of):
    table = table_of(4, 30).assign(y=["rare"] + ["common"] * 29)
    study = quick_study(table, metric="error", steps=ALL_STEPS)
    assert len(study.families) == 7
    assert study.summary.cv.min() == pytest.approx(1 / 5 / np.sum(study.rows.fold == study.rows.fold[0]))


def test_k_is_cut_to_the_rows_that_a_fold_has_and_the_cut_is_told(quick_study, table_of):
    table = table_of(5, 10)
    study = quick_study(table, validation=table, steps=ALL_STEPS)
    assert study.scores.k.max() == 8
    assert "k ≤ 8" in Tuning.load(study.folder).notes[0]


def test_too_few_rows_are_refused(quick_study, table_of):
    with pytest.raises(InputError, match=r"table.csv: too few rows: 9 would be left"):
        quick_study(table_of(5, 12))


@pytest.mark.parametrize(("values", "metric"), [(3, "error"), (60, "mse")])
def test_whole_numbers_are_classes_only_if_few(quick_study, table_of, values, metric):
    table = table_of(6).assign(y=np.arange(120) % values)
    assert metric in set(quick_study(table, models=KNN).scores.metric)


def test_a_hopeless_fit_ends_and_is_reported_and_never_chosen(quick_study):
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(1e4, 1e3, (150, 12))).assign(y=random.choice(["a", "b"], 150))
    hopeless = {"svm_poly": {"C": [1e6], "gamma": [1e6], "degree": [25]}}
    study = quick_study(table, scaling="none", models=hopeless, steps=ALL_STEPS)
    assert not study.scores.converged[study.scores.family == "svm_poly"].any()
    assert study.families == ["baseline"]
    assert len(checks(study, "not_converged")) == 1


def test_an_undefined_auc_is_empty(quick_study, table_of):
    table = table_of(7)
    scores = quick_study(table, validation=table[table.y == "p"], models=KNN).scores.query("metric == 'auc'")
    assert scores.value.isna().tolist() == (scores.split == "validation").tolist()


def test_rows_on_both_sides_of_the_split_are_counted(quick_study, table_of):
    table = table_of(8)
    study = quick_study(table, validation=pd.concat([table[:37], table_of(9, 50)]), models=KNN, steps=ALL_STEPS)
    assert "37" in checks(study, "duplicates").message.item()


def test_rows_without_a_target_are_set_aside_and_counted(quick_study, table_of):
    table = table_of(10)
    table.loc[[4, 50, 51], "y"] = None
    study = quick_study(table, models=KNN, steps=ALL_STEPS)
    assert study.rows.row[study.rows.split == "unused"].tolist() == [5, 51, 52]
    assert "3" in checks(study, "missing_target").message.item()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"metric": "mse"}, "does not suit classes"),
        ({"positive": "z"}, "Choose one of 'p', 'q'"),
        ({"models": {"ridge": {}}}, "ridge, which cannot do classification"),
    ],
)
def test_a_key_that_does_not_suit_the_data_is_refused(quick_study, table_of, keys, message):
    with pytest.raises(InputError, match=message):
        quick_study(table_of(11), **keys)
