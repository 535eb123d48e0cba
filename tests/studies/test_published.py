"""Published results, reproduced through the commands.

Hastie, Tibshirani and Friedman, The Elements of Statistical Learning; Hsu, Chang and Lin, A Practical Guide to
Support Vector Classification. The test errors of least squares and 15-NN on the mixture are scikit-learn's.
"""

import io

import numpy as np
import pandas as pd
import pytest
import yaml

from firstfit import load

UNPENALIZED = {"logistic": {"C": [float("inf")]}}
MIXTURE = {"table": "esl_mixture_train.csv", "validation": "esl_mixture_train.csv", "target": "y", "scaling": "none"}
VOWEL = {"table": "vowel_train.csv", "validation": "vowel_test.csv", "target": "y", "scaling": "none"}
GUIDE = {"table": "svmguide1_train.csv", "validation": "svmguide1_test.csv", "target": "label", "folds": 2}
DATASETS = {
    "mixture": MIXTURE
    | {
        "models": {
            "least_squares": {},
            "knn": {"k": [7]},
            "svm_linear": {"C": [10000]},
            "svm_poly": {"C": [1], "degree": [4], "gamma": [1], "coef0": [1]},
            "svm_rbf": {"C": [1], "gamma": [1]},
        }
    },
    "smoother": MIXTURE | {"models": {"knn": {"k": [15]}, "svm_linear": {"C": [0.01]}}},
    "vowel": VOWEL | {"models": {"least_squares": {}, "knn": {"k": [1]}, **UNPENALIZED}},
    "prostate": {
        "table": "prostate_train.csv",
        "validation": "prostate_test.csv",
        "target": "lpsa",
        "models": {"least_squares": {}},
    },
    "saheart": {
        "table": "saheart.csv",
        "validation": "saheart.csv",
        "target": "chd",
        "drop": ["adiposity", "typea"],
        "models": UNPENALIZED,
    },
    "unscaled": GUIDE | {"scaling": "none", "models": {"svm_rbf": {"C": [1], "gamma": [0.25]}}},
    "scaled": GUIDE | {"scaling": "minmax", "models": {"svm_rbf": {"C": [1, 2], "gamma": [1, 8]}}},
}


@pytest.fixture(scope="module")
def out(firstfit, shared_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    datasets = {
        name: keys | {key: str(shared_data / keys[key]) for key in ("table", "validation")}
        for name, keys in DATASETS.items()
    }
    (folder / "published.yaml").write_text(yaml.safe_dump({"datasets": datasets}))
    firstfit("run", "--configfile", folder / "published.yaml", "--out", folder / "out")
    return folder / "out"


def value(folder, family, split, metric="error", setting="family == family"):
    scores = load(folder).scores.query(setting)
    return scores.value[(scores.family == family) & (scores.split == split) & (scores.metric == metric)].item()


@pytest.mark.parametrize(
    ("dataset", "family", "training", "test", "digits"),
    [
        ("mixture", "least_squares", 0.270, 0.286, 3),
        ("mixture", "knn", 0.145, 0.225, 3),
        ("smoother", "knn", 0.155, 0.251, 3),
        ("mixture", "svm_linear", 0.270, 0.288, 3),
        ("smoother", "svm_linear", 0.26, 0.30, 2),
        ("mixture", "svm_poly", 0.180, 0.245, 3),
        ("mixture", "svm_rbf", 0.160, 0.218, 3),
    ],
)
def test_the_mixtures_training_and_expected_test_errors(
    firstfit, shared_data, out, dataset, family, training, test, digits
):
    assert round(value(out / dataset, family, "train"), digits) == training
    lattice = shared_data / "esl_mixture_grid.csv"
    grid = pd.read_csv(
        io.StringIO(firstfit("predict", out / dataset, lattice, "--family", family, "--with-input").stdout)
    )
    assert round((grid.marginal * np.where(grid.prediction == 1, 1 - grid.prob, grid.prob)).sum(), digits) == test


@pytest.mark.parametrize(
    ("family", "split", "expected"),
    [
        ("least_squares", "train", 0.48),
        ("least_squares", "validation", 0.67),
        ("logistic", "train", 0.22),
        ("logistic", "validation", 0.51),
        ("knn", "validation", 0.44),
    ],
)
def test_vowel_errors(out, family, split, expected):
    assert round(value(out / "vowel", family, split), 2) == expected


@pytest.mark.parametrize(("family", "expected"), [("least_squares", 0.521), ("baseline", 1.057)])
def test_prostate_test_errors(out, family, expected):
    assert round(value(out / "prostate", family, "validation", "mse"), 3) == expected


def test_heart_disease_coefficients(out):
    weights = load(out / "saheart").weights.set_index("column")
    assert weights.loc["famhist", ["level", "reference"]].tolist() == ["Present", "Absent"]
    assert weights.weight.round(3).to_dict() == {
        "(intercept)": -4.130,
        "sbp": 0.006,
        "tobacco": 0.080,
        "ldl": 0.185,
        "famhist": 0.939,
        "obesity": -0.035,
        "alcohol": 0.001,
        "age": 0.043,
    }


@pytest.mark.parametrize(
    ("dataset", "setting", "percent"),
    [
        ("unscaled", "C == 1", 66.925),
        ("scaled", "C == 1 and gamma == 1", 96.15),
        ("scaled", "C == 2 and gamma == 8", 96.875),
    ],
)
def test_the_guides_accuracies_within_two_rows(out, dataset, setting, percent):
    right = 4000 * (1 - value(out / dataset, "svm_rbf", "validation", setting=setting))
    assert abs(round(right) - round(40 * percent)) <= 2
