"""Each family's scores equal those of an ordinary scikit-learn pipeline that is given the folds in rows.csv."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.impute import SimpleImputer
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge, RidgeClassifier
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

CLASS_MODELS = {
    "least_squares": {},
    "logistic": {"C": [0.1, 10]},
    "knn": {"k": [1, 4, 9], "ties": "first_class"},
    "svm_linear": {"C": [0.1, 10]},
    "svm_poly": {"C": [0.1, 10]},
    "svm_rbf": {"C": [1, 10]},
}


def classifier(s, weight):
    svm = {"C": s.C, "tol": 1e-6, "class_weight": weight}
    return {
        "baseline": lambda: DummyClassifier(),
        "least_squares": lambda: RidgeClassifier(alpha=1e-8, class_weight=weight),
        "logistic": lambda: LogisticRegression(C=s.C, tol=1e-9, max_iter=5000, class_weight=weight),
        "knn": lambda: KNeighborsClassifier(int(s.k)),
        "svm_linear": lambda: SVC(kernel="linear", **svm),
        "svm_poly": lambda: SVC(kernel="poly", gamma=s.gamma, degree=int(s.degree), coef0=s.coef0, **svm),
        "svm_rbf": lambda: SVC(gamma=s.gamma, **svm),
    }[s.family]()


def regressor(s):
    def standardized(**kernel):
        return TransformedTargetRegressor(
            KernelRidge(alpha=s.alpha, gamma=s.gamma, **kernel), transformer=StandardScaler()
        )

    return {
        "baseline": lambda: DummyRegressor(),
        "least_squares": lambda: LinearRegression(),
        "ridge": lambda: Ridge(alpha=s.alpha),
        "knn": lambda: KNeighborsRegressor(int(s.k)),
        "kernel_ridge_poly": lambda: standardized(kernel="poly", degree=s.degree, coef0=s.coef0),
        "kernel_ridge_rbf": lambda: standardized(kernel="rbf"),
    }[s.family]()


def encoded(table, fitted, scored):
    numbers = make_pipeline(SimpleImputer(strategy="median", add_indicator=True), StandardScaler())
    columns = make_column_transformer((numbers, ["a", "b", "c"]), (OneHotEncoder(handle_unknown="ignore"), ["kind"]))
    return columns.fit_transform(table[fitted]), table.y[fitted], columns.transform(table[scored]), table.y[scored]


def compare(study, table, metric, model_for, oracle, by_time=False, **tolerance):
    rows = study.rows.fillna({"fold": -1})
    train = rows.split == "train"
    fitted_for = (lambda fold: rows.fold < fold) if by_time else (lambda fold: rows.fold != fold)
    splits = {
        "cv": [encoded(table, train & fitted_for(fold), rows.fold == fold) for fold in range(1, 6)],
        "validation": [encoded(table, train, rows.split == "validation")],
        "train": [encoded(table, train, train)],
    }
    scores = study.scores[study.scores.metric == metric]
    assert set(scores.split) == set(splits)
    for setting in scores.itertuples():
        values = [oracle(y2, model_for(setting).fit(x, y), x2) for x, y, x2, y2 in splits[setting.split]]
        assert setting.value == pytest.approx(np.mean(values), **tolerance), setting


def error(truth, model, x):
    return np.mean(model.predict(x) != truth)


def mse(truth, model, x):
    return metrics.mean_squared_error(truth, model.predict(x))


@pytest.mark.parametrize("classes", [2, 3])
def test_error_rates(quick_study, table_of, classes):
    table = table_of(classes, 200, classes)
    study = quick_study(table, models=CLASS_MODELS)
    assert set(study.scores.family) == {"baseline", *CLASS_MODELS}
    # A solver's tolerance may move one row of one fold.
    compare(study, table, "error", lambda setting: classifier(setting, None), error, abs=1.01 / 150)


def test_auc_comes_from_scores(quick_study, table_of):
    def auc(truth, model, x):
        ranking = model.decision_function(x) if hasattr(model, "decision_function") else model.predict_proba(x)[:, 1]
        return metrics.roc_auc_score(truth, ranking)

    table = table_of(4, 200)
    study = quick_study(table, models=CLASS_MODELS, metric="auc")
    compare(study, table, "auc", lambda setting: classifier(setting, None), auc, abs=3e-3)


def test_a_rare_class_is_weighted_and_chosen_for_by_balanced_error(quick_study, table_of):
    table = table_of(5, 400, 0)
    table["y"] = np.where(table.y > table.y.quantile(0.92), "rare", "common")
    study = quick_study(table, models={name: keys for name, keys in CLASS_MODELS.items() if name != "knn"})

    def balanced_error(truth, model, x):
        return 1 - metrics.balanced_accuracy_score(truth, model.predict(x))

    compare(study, table, "balanced_error", lambda setting: classifier(setting, "balanced"), balanced_error, abs=6e-3)


def test_regression(quick_study, table_of):
    table = table_of(6, 160, 0)
    study = quick_study(
        table,
        models={
            "least_squares": {},
            "ridge": {},
            "knn": {"k": [1, 7]},
            "kernel_ridge_poly": {},
            "kernel_ridge_rbf": {},
        },
    )
    compare(study, table, "mse", regressor, mse, rel=1e-3, abs=1e-6)


def test_with_time_each_fold_is_scored_by_a_model_of_earlier_rows(quick_study, table_of):
    table = table_of(7, 240, 0)
    table["day"] = pd.Timestamp("2020-01-01") + pd.to_timedelta(np.random.default_rng(0).integers(0, 90, 240), "D")
    study = quick_study(table, time="day", models={"ridge": {"alpha": [1]}})
    assert table.day[study.rows.split == "train"].max() < table.day[study.rows.split == "validation"].min()
    compare(study, table, "mse", regressor, mse, by_time=True, rel=1e-9)


def test_scale_is_scikit_learns_gamma_on_the_normalized_training_rows(quick_study, table_of):
    table = table_of(8)
    study = quick_study(table, models={"svm_rbf": {"C": [1]}})
    train = study.rows.split == "train"
    x, y, *_ = encoded(table, train, train)
    assert sorted(set(study.scores.gamma.dropna())) == pytest.approx(SVC().fit(x, y)._gamma * np.array([0.1, 1, 10]))


def test_weights_are_in_the_inputs_units_against_a_reference_level(quick_study, table_of):
    table = table_of(9, 200, 0)
    study = quick_study(table, models={"least_squares": {}})
    train = table[study.rows.split == "train"]
    terms = [
        train.a,
        train.b,
        train.c.fillna(train.c.median()),
        train.c.isna(),
        train.kind == "green",
        train.kind == "blue",
    ]
    expected = LinearRegression(tol=1e-12).fit(np.column_stack(terms).astype(float), train.y)
    weights = study.weights
    assert weights.level.fillna("").tolist() == ["", "", "", "", "(gap)", "green", "blue"]
    assert weights.reference.tolist()[-2:] == ["red", "red"]
    np.testing.assert_allclose(weights.weight, [expected.intercept_, *expected.coef_], rtol=1e-7)


def test_refit_stores_models_of_all_rows_and_changes_no_score(quick_study, table_of):
    table = table_of(10, 100, 0)
    plain, refitted = (quick_study(table, models={"ridge": {"alpha": [3]}}, refit=refit) for refit in (False, True))
    x, y, *_ = encoded(table, table.index >= 0, table.index >= 0)
    np.testing.assert_allclose(refitted.predict(table, "ridge").prediction, Ridge(alpha=3).fit(x, y).predict(x))
    pd.testing.assert_frame_equal(plain.scores, refitted.scores)
    pd.testing.assert_frame_equal(plain.predictions, refitted.predictions)
