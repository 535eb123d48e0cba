"""What must hold for any table: row order, units and validation rows change nothing that they should not."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

seeds = st.integers(0, 2**20)
class_counts = st.sampled_from([0, 2, 3])
few = settings(max_examples=6)


def models(classes):
    kernel = {"svm_linear": {"C": [1]}, "svm_rbf": {"C": [1]}} if classes else {"kernel_ridge_rbf": {"alpha": [1]}}
    return {"least_squares": {}, "knn": {"k": [1, 2, 5]}, **kernel}


def coarse(table):
    """Few different values, so that rows repeat with differing labels and many distances are equal."""
    return table.assign(a=table.a.round(), b=table.b.round(-2), c=table.c.round(2))


@few
@given(seeds, class_counts, st.sampled_from([{}, {"group": "site"}]))
def test_shuffling_the_file_changes_no_score(quick_study, table_of, seed, classes, keys):
    table = coarse(table_of(seed, 90, classes)).assign(site=[f"s{row % 20}" for row in range(90)]).sort_values("y")
    first, second = (
        quick_study(rows, models=models(classes), **keys).scores
        for rows in (table, table.sample(frac=1, random_state=seed)[table.columns[::-1]])
    )
    pd.testing.assert_frame_equal(first, second, rtol=1e-3)
    exact = first.family.isin(["baseline", "knn"])
    pd.testing.assert_frame_equal(first[exact], second[exact], rtol=1e-12)


@few
@given(seeds, class_counts, st.sampled_from([1e-12, 0.3048, 1e12]), st.sampled_from([0, -273.15, 1e4]), st.booleans())
def test_a_columns_units_and_offset_change_no_score(quick_study, table_of, seed, classes, unit, offset, tied):
    table = (coarse if tied else pd.DataFrame)(table_of(seed, 90, classes)).assign(level=0.1)
    other = table.assign(a=(table.a + offset) * unit, level=(0.1 + offset) * unit)
    first, second = (quick_study(rows, models=models(classes)).scores for rows in (table, other))
    pd.testing.assert_frame_equal(first, second, rtol=1e-3)


@few
@given(seeds, class_counts)
def test_the_validation_file_changes_no_fitted_value_and_no_choice(quick_study, table_of, seed, classes):
    table, calm, wild = (table_of(seed + offset, 60, classes) for offset in range(3))
    wild = wild.assign(a=wild.a * 1e3, b=np.nan, kind="purple")
    wild.loc[0, "y"] = "a new class" if classes else 1e9
    first, second = (quick_study(table, validation=rows, models=models(classes)) for rows in (calm, wild))
    pd.testing.assert_frame_equal(
        *(study.scores.query("split != 'validation'") for study in (first, second)), check_exact=True
    )
    stored = [json.loads((study.folder / "model/model.json").read_text()) for study in (first, second)]
    for key in ("recommended", "families", "encoder", "labels"):
        assert stored[0][key] == stored[1][key]


@pytest.mark.parametrize("metric", ["error", "balanced_error", "cross_entropy"])
@settings(max_examples=3)
@given(seeds, st.sampled_from([2, 4]))
def test_probabilities_never_contradict_the_label(quick_study, table_of, metric, seed, classes):
    table = table_of(seed, 150, classes)
    table = table[(table.y != "p") | (table.index % 3 == 0)].reset_index(drop=True)
    study = quick_study(table, metric=metric, models=models(classes) | {"logistic": {}, "knn": {"k": [4]}})
    shares = table.y[study.rows.split == "train"].value_counts(normalize=True).sort_index()
    for family in study.families:
        predicted = study.predict(table_of(seed + 1, 200, classes), family)
        probabilities = predicted.filter(like="probability_").to_numpy()
        np.testing.assert_allclose(probabilities.sum(axis=1), 1)
        labels = shares.index.get_indexer(predicted.prediction)
        if metric == "balanced_error":
            merit = probabilities / shares.to_numpy()
            np.testing.assert_allclose(merit[np.arange(200), labels], merit.max(axis=1), rtol=1e-6, err_msg=family)
        else:
            assert probabilities.argmax(axis=1).tolist() == labels.tolist(), family
