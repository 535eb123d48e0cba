import numpy as np
import pandas as pd
import pytest

from firstfit.diagnostics.probes import Probes
from firstfit.inference.verdict import Verdict


def checks_of(folder):
    return pd.read_csv(folder / "checks.csv", keep_default_na=False)


def found(folder):
    return [*zip(checks_of(folder).check, checks_of(folder).column, strict=True)]


@pytest.mark.parametrize("classes", [True, False])
def test_a_clean_table_raises_no_check_with_the_default_families(examine, clean, classes):
    assert found(examine(clean(classes=classes), models=None)) == []


@pytest.mark.parametrize("key", ["group", "time"])
def test_a_clean_table_raises_no_check_when_split_by_group_or_time(examine, clean, key):
    assert found(examine(clean().assign(unit=np.arange(400) // 5), **{key: "unit"})) == []


@pytest.mark.parametrize(
    "leak",
    [
        lambda yes, noise: yes + noise / 10,
        lambda yes, noise: np.where(yes, "paid", "unpaid"),
        lambda yes, noise: np.where(yes, noise, np.nan),
        lambda yes, noise: np.where(yes, np.sign(noise) * 9, 0) + noise,
        lambda yes, noise: 1.0 * (yes ^ (noise > 2.2)),
    ],
    ids=["threshold", "category", "gap", "both tails", "a few exceptions"],
)
def test_a_column_that_gives_the_class_away_is_named(examine, clean, leak):
    table = clean(600)
    table["later"] = leak(table.y == "yes", np.random.default_rng(1).normal(size=600))
    assert found(examine(table)) == [("leak", "later")]


@pytest.mark.parametrize("leak", [np.exp, lambda y: 1e9 * y + 5])
def test_a_column_computed_from_a_numeric_target_is_named(examine, clean, leak):
    table = clean(classes=False)
    assert found(examine(table.assign(later=leak(table.y)))) == [("leak", "later")]


def test_copies_of_rows_are_duplicates_and_no_leak(examine, clean):
    assert found(examine(pd.concat([clean(60)] * 8))) == [("duplicates", "")]


def test_duplicates_are_counted_and_the_score_without_them_is_given(examine, clean):
    train, fresh = clean().assign(b=lambda table: table.b.mask(table.c > 1)), clean(150, seed=1)
    models = {"knn": {"k": [1]}}
    folder = examine(train, validation=pd.concat([fresh, train[:50]]), models=models)
    honest = Verdict.load(examine(train, validation=fresh, models=models)).score.value
    (message,) = checks_of(folder).query("check == 'duplicates'").message
    assert message.startswith("50 of the 200 validation rows")
    assert f"is {honest:.1%} instead of {0.75 * honest:.1%}" in message
    assert Probes.load(folder).without_duplicates.scores["knn"] == honest


def test_rows_that_coincide_because_columns_have_few_values_are_not_reported(examine, clean):
    assert found(examine(clean().assign(a=lambda table: table.a > 0).drop(columns=["b", "c"]))) == []


def test_validation_rows_equal_to_the_training_rows_are_reported(examine, clean):
    (message,) = checks_of(examine(clean(), validation=clean()[::-1])).message
    assert message.startswith("The validation rows are the training rows")


def test_a_class_of_one_row_is_reported(examine, clean):
    table = clean()
    table.loc[0, "y"] = "maybe"
    ((check, _, message),) = checks_of(examine(table)).to_numpy()
    assert check == "rare_class"
    assert "'maybe' (1 row)" in message


def test_classes_that_time_leaves_on_one_side_are_reported(examine, clean):
    table = clean().assign(day=np.arange(400))
    table.loc[:14, "y"], table.loc[397:, "y"] = "early", "late"
    assert found(examine(table, time="day")) == [("unseen_label", "y"), ("unscored_class", "y")]


@pytest.mark.parametrize(
    ("column", "change"), [("c", lambda c: c + 1.5), ("c", lambda c: c.mask(c > 0)), ("colour", lambda _: "red")]
)
def test_a_column_that_differs_in_the_validation_file_is_named(examine, clean, column, change):
    validation = clean(200, seed=1)
    validation[column] = change(validation[column])
    assert found(examine(clean(), validation=validation)) == [("shift", column)]


def test_too_few_validation_rows_or_groups_are_reported(examine, clean):
    assert found(examine(clean(), validation=0.05)) == [("few_validation_rows", "")]
    assert found(examine(clean().assign(site=np.arange(400) // 25), group="site")) == [("few_validation_rows", "")]


def test_a_grid_is_reported_only_while_its_edge_is_still_improving(examine, clean):
    table = clean(classes=False)
    (message,) = checks_of(examine(table, models={"ridge": {"alpha": [300, 3000]}})).message
    assert "ridge did best at the smallest alpha tried, 300" in message
    assert found(examine(table, models={"ridge": {"alpha": [1e-4, 1e-3]}})) == []


def test_a_family_that_never_converged_is_reported_and_has_empty_cells(examine, clean):
    unscaled = clean(200).eval("c = 1e4 * c").eval("b = 100 * b + 1000").drop(columns="a")
    folder = examine(unscaled, scaling="none", models={"svm_poly": {"C": [1e6], "gamma": [1], "degree": [3]}})
    (message,) = checks_of(folder).query("check == 'not_converged'").message
    assert message.startswith("svm_poly did not converge at 1 of 1 settings")
    last = pd.read_csv(folder / "summary.csv").iloc[-1].dropna().to_dict()
    assert last == {"family": "svm_poly", "metric": "error", "recommended": False}


def test_what_reading_found_is_listed_and_bounded(examine, clean):
    table = clean().assign(id=np.arange(400), **{f"same{one}": 1 for one in range(50)})
    table.loc[0, "y"] = None
    counts = checks_of(examine(table)).check.value_counts().to_dict()
    assert counts == {"constant": 21, "identifier": 1, "missing_target": 1}


@pytest.mark.parametrize("key", ["group", "time"])
def test_a_validation_file_that_overlaps_in_groups_or_time_is_reported(examine, clean, key):
    train, validation = clean().assign(unit=np.arange(400) // 5), clean(200, seed=1).assign(unit=np.arange(200) // 5)
    assert found(examine(train, validation=validation.assign(unit=validation.unit + 80), **{key: "unit"})) == []
    folder = examine(train, validation=validation.assign(unit=validation.unit + 70), **{key: "unit"})
    assert found(folder) == [("overlap", "unit")]
    assert checks_of(folder).message.item().startswith("50 of the 200" if key == "group" else "45 of the 200")


def test_near_copies_among_the_training_rows_make_cross_validation_disagree_with_validation(examine, clean):
    train = pd.concat([clean(100)] * 4, ignore_index=True)
    train["a"] += np.random.default_rng(0).normal(0, 1e-3, 400)
    folder = examine(train, validation=clean(400, seed=1), models={"knn": {"k": [1]}})
    assert found(folder) == [("disagreement", "")]


def test_one_wild_validation_row_that_ruins_the_score_is_a_disagreement(examine, clean):
    validation = clean(200, seed=1, classes=False)
    validation.loc[0, "a"] = 1e9
    assert found(examine(clean(classes=False), validation=validation)) == [("disagreement", "")]
