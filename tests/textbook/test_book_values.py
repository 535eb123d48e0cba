"""The values that the two books print, or that NumPy and scikit-learn give, read from the files of a real run."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.datasets import make_blobs

KNN_TRAINING = "0 .075 .075 .09 .095 .1 .1 .105 .1 .105 .105 .125 .115 .115 .105 .115 .11 .12 .115 .105"
KNN_VALIDATION = (
    ".2015 .2015 .1865 .199 .1855 .1855 .1835 .1845 .18 .182 .177 .178 .1775 .185 .1755 .184 .1795 .1855 .178 .185"
)
LINEAR_SVMS = [
    ("widest_margin", 1, (0.34847, -1.32012), 2.98586, 4, 1.46484),
    ("soft_margins", 0.01, (0.09748, -0.42677), 0.99399, 38, 4.56866),
    ("soft_margins", 1, (0.51488, -1.53310), 3.45833, 8, 1.23667),
    ("soft_margins", 100, (0.98817, -3.00524), 5.89372, 5, 0.63220),
    ("soft_margins", 10000, (3.16157, -18.96315), 42.77147, 4, 0.10403),
]
# Support vectors, training error and validation error.
KERNEL_SVMS = {
    0.01: {"linear": (158, 0.205, 0.2085), "poly": (140, 0.170, 0.2060), "rbf": (200, 0.170, 0.1970)},
    1: {"linear": (95, 0.165, 0.1915), "poly": (68, 0.120, 0.1845), "rbf": (84, 0.115, 0.1830)},
    100: {"linear": (92, 0.170, 0.1945), "poly": (58, 0.125, 0.1865), "rbf": (61, 0.120, 0.1845)},
    10000: {"linear": (92, 0.170, 0.1945), "poly": (58, 0.120, 0.1865), "rbf": (55, 0.085, 0.2010)},
}


@pytest.fixture
def table(default_run):
    return lambda name: pd.read_csv(default_run / f"{name}.csv")


def test_the_mixture_has_the_books_points(table):
    train, validation = table("mixture/data/train"), table("mixture/data/validation")
    assert (train.y.value_counts() == 100).all() and (validation.y.value_counts() == 1000).all()
    assert train.iloc[0].tolist() == approx([-0.60124163, 2.62923337, 1], abs=1e-8)
    assert validation.iloc[0].tolist() == approx([0.72541402, 0.16108471, 0], abs=1e-8)
    moments = table("textbook/tables/mixture")
    assert moments["mean"].tolist() == approx([0.56877654, 0.49681303, 0.5], abs=1e-8)
    assert moments.standard_deviation.tolist() == approx([1.21440984, 1.39206493, 0.5], abs=1e-8)


@pytest.mark.parametrize(("name", "rows", "spread"), [("blobs_separable", 200, 0.5), ("blobs_overlapping", 50, 1)])
def test_the_blobs_are_scikit_learns(table, name, rows, spread):
    x, y, centres = make_blobs(rows, centers=2, cluster_std=spread, random_state=0, return_centers=True)
    assert table(f"{name}/data/train").to_numpy() == approx(np.column_stack([x, y]))
    assert table(f"{name}/data/validation").groupby("y").mean().to_numpy() == approx(centres, abs=0.1)


def test_the_bayes_error(numbers):
    assert numbers["mixture"]["bayes_error"] == approx(0.14825, abs=5e-6)
    assert numbers["mixture"]["bayes_validation_error"] == 0.1565


def test_the_linear_models(table):
    models = table("textbook/tables/linear_models").set_index("model")
    weights, errors = models[["bias", "w1", "w2"]], models[["train_error", "validation_error"]]
    assert weights.loc["least_squares"].tolist() == approx([0, -0.506798079, 0.267244070], abs=1e-9)
    assert weights.loc["logistic"].tolist() == approx([0.04753, -1.75761, 0.85083], abs=5e-6)
    assert errors.to_numpy().tolist() == [[0.195, 0.2005], [0.190, 0.1985]]


def test_the_errors_of_the_nearest_neighbours(table):
    errors = table("textbook/exercises/23.3")
    assert errors.k.tolist() == list(range(1, 21))
    assert errors.train_error.tolist() == list(map(float, KNN_TRAINING.split()))
    assert errors.validation_error.tolist() == list(map(float, KNN_VALIDATION.split()))
    assert errors.tied_votes[1] == 329
    drawn = table("textbook/tables/knn_regions")
    assert drawn.equals(errors[errors.k.isin([1, 5, 15])][drawn.columns].reset_index(drop=True))


def test_the_fewest_mistakes_of_any_line(table):
    assert table("textbook/exercises/23.2").train_error.tolist() == [0.195, 0.15]


@pytest.mark.parametrize(("name", "cost", "w", "b", "support_vectors", "width"), LINEAR_SVMS)
def test_the_linear_svms(table, name, cost, w, b, support_vectors, width):
    row = table(f"textbook/tables/{name}").set_index("C").loc[cost]
    assert [row.w1, row.w2, row.b, row.width] == approx([*w, b, width], rel=1e-3)
    assert row.support_vectors == support_vectors


@pytest.mark.parametrize("cost", KERNEL_SVMS)
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_the_svms_of_each_kernel_to_within_a_point(table, kernel, cost):
    row = table("textbook/tables/kernel_svms").set_index(["kernel", "C"]).loc[kernel, cost]
    differences = np.subtract([row.support_vectors, row.train_error, row.validation_error], KERNEL_SVMS[cost][kernel])
    assert (np.abs(differences) * [1, 200, 2000]).round().max() <= 1
