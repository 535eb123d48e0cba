import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_diabetes, load_digits, load_wine
from sklearn.model_selection import GridSearchCV, GroupKFold, ShuffleSplit, StratifiedKFold
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import parametrize_with_checks

from firstfit import InputError, TunedClassifier, TunedRegressor


@parametrize_with_checks(
    [
        TunedClassifier("svm_rbf", {"C": [1, 10], "gamma": "scale"}, cv=3),
        TunedClassifier("knn", cv=3),
        TunedRegressor("knn", cv=3),
        TunedRegressor("ridge", cv=3),
    ]
)
def test_scikit_learns_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("cv", [StratifiedKFold(4, shuffle=True, random_state=0), ShuffleSplit(3, random_state=0)])
def test_a_classifier_scores_and_predicts_as_grid_search_does(cv):
    x, y = load_wine(return_X_y=True)
    grid = {"C": [0.1, 1, 10], "gamma": [0.01, 0.1]}
    peer_grid = {f"svc__{name}": values for name, values in grid.items()}
    peer = GridSearchCV(make_pipeline(StandardScaler(), SVC()), peer_grid, cv=cv).fit(x, y)
    tuned = TunedClassifier("svm_rbf", grid, cv=cv).fit(x, y)
    for key in ("mean_test_score", "std_test_score", "split0_test_score", "rank_test_score"):
        np.testing.assert_allclose(tuned.cv_results_[key], peer.cv_results_[key])
    assert {f"svc__{name}": value for name, value in tuned.best_params_.items()} == peer.best_params_
    assert tuned.predict(x).tolist() == peer.predict(x).tolist()


@pytest.mark.parametrize("family", ["svm_linear", "svm_poly", "svm_rbf"])
def test_the_number_of_threads_changes_no_result(family):
    x, y = (part[:300] for part in load_digits(return_X_y=True))
    alone, *others = (TunedClassifier(family, n_jobs=threads).fit(x, y) for threads in (1, 2, 64))
    for tuned in others:
        assert (tuned.cv_results_["mean_test_score"] == alone.cv_results_["mean_test_score"]).all()
        np.testing.assert_allclose(tuned.predict_proba(x), alone.predict_proba(x), rtol=1e-6)


def test_a_regressor_takes_a_splitter_with_groups():
    x, y = load_diabetes(return_X_y=True)
    groups = np.arange(len(y)) % 17
    pipeline, grid = (
        make_pipeline(StandardScaler(), KNeighborsRegressor()),
        {"kneighborsregressor__n_neighbors": range(1, 21)},
    )
    peer = GridSearchCV(pipeline, grid, cv=GroupKFold(), scoring="neg_mean_squared_error").fit(x, y, groups=groups)
    tuned = TunedRegressor("knn", cv=GroupKFold()).fit(x, y, groups=groups)
    assert tuned.best_score_ == pytest.approx(peer.best_score_)
    np.testing.assert_allclose(tuned.predict(x), peer.predict(x))


def test_a_data_frame_may_hold_text_and_gaps():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"colour": random.choice(["red", "blue"], 80), "size": random.normal(size=80)})
    frame.loc[::7, "size"] = np.nan
    y = frame.colour.map({"red": "stop", "blue": "go"})
    assert TunedClassifier("logistic").fit(frame, y).predict(frame).tolist() == y.tolist()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"family": "svm_rfb"}, "Did you mean `svm_rbf`"),
        ({"grid": {"n": [1]}}, "unknown key `n`"),
        ({"metric": "mse"}, "does not suit"),
    ],
)
def test_a_mistake_names_its_remedy(keys, message):
    with pytest.raises(InputError, match=message):
        TunedClassifier(**keys).fit(*load_wine(return_X_y=True))


def test_a_target_too_large_to_square_is_refused():
    x, y = load_diabetes(return_X_y=True)
    with pytest.raises(InputError, match="other units"):
        TunedRegressor("ridge").fit(x, y * 1e160)


def test_importing_the_package_loads_no_numerical_library():
    code = "import firstfit, sys; print(sorted({'numpy', 'pandas', 'sklearn', 'snakemake'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
