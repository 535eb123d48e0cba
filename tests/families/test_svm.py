"""The three SVM families against the textbook, published results and scikit-learn."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine, make_blobs, make_classification
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from firstfit.families.family import Shape, Training
from firstfit.families.svm import dual_weights, vote
from firstfit.families.table import family_named

KERNELS = {"linear": {}, "poly": {"gamma": 0.5, "degree": 3, "coef0": 1}, "rbf": {"gamma": 0.5}}
every_kernel = pytest.mark.parametrize("kernel", KERNELS)


def fitted(kernel, x, y, settings, weighted=False, method="auto", memory_mb=1024):
    family, classes = family_named(f"svm_{kernel}"), int(y.max()) + 1
    weights = len(y) / (classes * np.bincount(y)) if weighted else None
    training = Training(np.ascontiguousarray(x), y, classes, weights, Shape(*x.shape, classes), memory_mb)
    return family, family.fit(training, settings, {"method": method})


def grid(kernel, cs):
    return [{**KERNELS[kernel], "C": c} for c in cs]


def mixture():
    random = np.random.RandomState(2022)
    centres = [[np.array(mean) + random.standard_normal(2) for _ in range(10)] for mean in ([1, 0], [0, 1])]

    def draw(count):
        rows = np.array(
            [
                [*(centres[label][random.randint(10)] + 0.2**0.5 * random.standard_normal(2)), label]
                for label in (0, 1)
                for _ in range(count)
            ]
        )
        random.shuffle(rows)
        return rows[:, :2], rows[:, 2].astype(int)

    (x, y), (new_x, new_y) = draw(100), draw(1000)
    return scale(x), y, (new_x - x.mean(axis=0)) / x.std(axis=0), new_y


@pytest.mark.parametrize(
    ("rows", "spread", "c", "w", "b", "support"),
    [
        (200, 0.5, 1, (0.34847, -1.32012), 2.98586, 4),
        (50, 1, 0.01, (0.09748, -0.42677), 0.99399, 38),
        (50, 1, 1, (0.51488, -1.53310), 3.45833, 8),
        (50, 1, 100, (0.98817, -3.00524), 5.89372, 5),
        (50, 1, 10000, (3.16157, -18.96315), 42.77147, 4),
    ],
)
def test_linear_svm_finds_the_exact_optima_on_the_blobs(rows, spread, c, w, b, support):
    x, y = make_blobs(rows, centers=2, n_features=2, cluster_std=spread, random_state=0)
    family, fit = fitted("linear", x, y, [{"C": c}])
    weights, alpha = family.weights(fit, 0), dual_weights(fit, 0, rows)
    assert weights.contrasts == [(1, 0)]
    assert weights.coefficients[0] == pytest.approx(w, rel=1e-4)
    assert weights.intercepts[0] == pytest.approx(b, rel=1e-4)
    assert np.count_nonzero(alpha) == support
    assert (alpha * (2 * y - 1)) @ x == pytest.approx(w, rel=1e-3)


@pytest.mark.parametrize(
    ("kernel", "support", "training", "validation"),
    [
        ("linear", [158, 95, 92, 92], [0.205, 0.165, 0.170, 0.170], [0.2085, 0.1915, 0.1945, 0.1945]),
        ("poly", [140, 68, 58, 58], [0.170, 0.120, 0.125, 0.120], [0.2060, 0.1845, 0.1865, 0.1865]),
        ("rbf", [200, 84, 61, 55], [0.170, 0.115, 0.120, 0.085], [0.1970, 0.1830, 0.1845, 0.2010]),
    ],
)
def test_the_mixture_gives_the_textbooks_table(kernel, support, training, validation):
    x, y, new_x, new_y = mixture()
    family, fit = fitted(kernel, x, y, grid(kernel, [0.01, 1, 100, 10000]))
    assert fit.converged.all()
    assert [np.count_nonzero(dual_weights(fit, index, 200)) for index in range(4)] == support
    assert (family.predict(fit, x).values != y).mean(axis=1) == pytest.approx(training)
    assert (family.predict(fit, new_x).values != new_y).mean(axis=1) == pytest.approx(validation, abs=0.0011)


@pytest.mark.parametrize(
    ("kernel", "setting", "training", "test"),
    [
        ("linear", {"C": 10000}, 0.270, 0.288),
        ("poly", {"C": 1, "degree": 4, "gamma": 1, "coef0": 1}, 0.180, 0.245),
        ("rbf", {"C": 1, "gamma": 1}, 0.160, 0.218),
    ],
)
def test_the_errors_in_the_elements_of_statistical_learning(shared_data, kernel, setting, training, test):
    table = pd.read_csv(shared_data / "esl_mixture_train.csv").to_numpy()
    points = pd.read_csv(shared_data / "esl_mixture_grid.csv")
    x, y = table[:, :2], table[:, 2].astype(int)
    family, fit = fitted(kernel, x, y, [setting])
    predicted = family.predict(fit, points.to_numpy()[:, :2]).values[0]
    assert (family.predict(fit, x).values != y).mean() == pytest.approx(training)
    assert points.marginal @ np.where(predicted, 1 - points.prob, points.prob) == pytest.approx(test, abs=6e-4)


def test_unscaled_svmguide1_has_the_guides_accuracy(shared_data):
    train, test = (pd.read_csv(shared_data / f"svmguide1_{name}.csv").to_numpy() for name in ("train", "test"))
    family, fit = fitted("rbf", train[:, :4], train[:, 4].astype(int), [{"C": 1, "gamma": 0.25}])
    assert (family.predict(fit, test[:, :4]).values == test[:, 4]).mean() == pytest.approx(0.66925, abs=5e-4)


@every_kernel
@pytest.mark.parametrize("weighted", [False, True])
def test_many_classes_are_decided_as_by_scikit_learn(kernel, weighted):
    x, y = make_classification(
        1500, 5, n_informative=4, n_redundant=0, n_classes=4, weights=[0.5, 0.3, 0.15], random_state=1
    )
    x = scale(x)
    y[0] = 4  # A class of one row.
    # With balanced weights and a small C no support vector is free, and rounding decides LIBSVM's intercept.
    settings = grid(kernel, [1, 0.3 if weighted else 0.01, 3])
    family, fit = fitted(kernel, x[:400], y[:400], settings, weighted)
    found = family.predict(fit, x)
    assert fit.converged.all()
    assert (found.scores.argmax(axis=2) == found.values).all()
    for setting, values in zip(settings, found.values, strict=True):
        oracle = SVC(kernel=kernel, tol=1e-6, class_weight="balanced" if weighted else None, **setting)
        assert (oracle.fit(x[:400], y[:400]).predict(x) != values).mean() <= 0.003


@every_kernel
@pytest.mark.parametrize("shape", [(120, 3), (60, 500), (300, 120)])
def test_two_class_scores_are_half_the_decision_value(kernel, shape):
    x, y = make_classification(*shape, n_redundant=0, random_state=2)
    x /= shape[1] ** 0.5
    family, fit = fitted(kernel, x, y, grid(kernel, [2]))
    half = SVC(kernel=kernel, tol=1e-7, **grid(kernel, [2])[0]).fit(x, y).decision_function(x + 0.01) / 2
    assert family.predict(fit, x + 0.01).scores[0] == pytest.approx(np.c_[-half, half], abs=2e-3)


def test_linear_weights_of_many_classes_are_scikit_learns():
    x, y = load_wine(return_X_y=True)
    family, fit = fitted("linear", scale(x), y, [{"C": 0.1}])
    weights, oracle = family.weights(fit, 0), SVC(kernel="linear", C=0.1, tol=1e-8).fit(scale(x), y)
    assert weights.contrasts == [(1, 0), (2, 0), (2, 1)]
    assert weights.coefficients == pytest.approx(-oracle.coef_, abs=1e-5)
    assert weights.intercepts == pytest.approx(-oracle.intercept_, abs=1e-5)


def test_a_tied_vote_goes_to_the_first_class_whose_score_is_then_the_largest():
    # 0 beats 1, 2 beats 0 and 1 beats 2.
    found = vote(np.zeros((1, 1)), 1, 3, lambda rows: np.array([[[-1.0], [3.0], [-2.0]]]))
    assert found.values.tolist() == [[0]]
    assert found.scores[0, 0] == pytest.approx([-1, -1, -2])
    assert found.scores[0, 0, 0] > found.scores[0, 0, 1]


@every_kernel
@pytest.mark.parametrize("method", ["exact", "nystroem"])
@pytest.mark.parametrize("classes", [2, 3])
def test_a_setting_predicts_alike_when_kept_fitted_alone_or_given_one_row(kernel, method, classes):
    x, y = make_classification(300, 4, n_informative=3, n_redundant=0, n_classes=classes, random_state=3)
    settings = grid(kernel, [10, 0.01, 1, 10])
    family, fit = fitted(kernel, x, y, settings, method=method)
    scores = family.predict(fit, x).scores
    kept, alone = family.keep(fit, 3), fitted(kernel, x, y, settings[3:], method=method)[1]
    assert family.predict(kept, x).scores[0] == pytest.approx(scores[3], rel=1e-6, abs=1e-6)
    assert family.predict(fit, x[7:8]).scores == pytest.approx(scores[:, 7:8], rel=1e-6, abs=1e-6)
    assert (family.predict(alone, x).values[0] == scores[3].argmax(axis=1)).all()
    assert family.predict(fit, x[:0]).scores.shape == (4, 0, classes)


@pytest.mark.parametrize("kernel", ["poly", "rbf"])
def test_a_kept_fit_holds_only_its_own_support_vectors(kernel):
    x, y, _, _ = mixture()
    family, fit = fitted(kernel, x, y, grid(kernel, [0.01, 1]))
    kept = family.keep(fit, 1)
    assert len(kept.shared["points"]) == np.count_nonzero(dual_weights(fit, 1, 200)) < 100
    assert (dual_weights(kept, 0, 200) == dual_weights(fit, 1, 200)).all()


@every_kernel
@pytest.mark.parametrize("method", ["exact", "nystroem"])
def test_columns_without_information_give_the_larger_class(kernel, method):
    x, y = np.zeros((30, 2)), (np.arange(30) < 20).astype(int)
    settings = [{**setting, "coef0": 0} for setting in grid(kernel, [0.01, 1000])]
    family, fit = fitted(kernel, x, y, settings, method=method)
    assert fit.converged.all()
    assert (family.predict(fit, x).values == 1).all()


@pytest.mark.parametrize("method", ["exact", "nystroem"])
def test_an_overflowing_kernel_is_unconverged_and_spares_the_other_settings(method):
    x, y, _, _ = mixture()
    settings = [{"C": 1, "gamma": 1e6, "degree": 60, "coef0": 1}, *grid("poly", [1])]
    family, fit = fitted("poly", x, y, settings, method=method)
    assert fit.converged.tolist() == [False, True]
    assert np.isfinite(family.predict(fit, x).scores).all()


@pytest.mark.parametrize("kernel", ["poly", "rbf"])
def test_the_approximation_is_named_past_the_exact_size_or_when_forced(kernel):
    named = family_named(f"svm_{kernel}").approximation
    assert named(Shape(50_000, 20, 2), {"method": "auto"}) is None
    assert named(Shape(10**6, 20, 2), {"method": "exact"}) is None
    assert named(Shape(10**6, 20, 2), {"method": "auto"}) == "Nyström, 1,000 landmarks"
    assert named(Shape(300, 20, 2), {"method": "nystroem"}) == "Nyström, 300 landmarks"


@every_kernel
@pytest.mark.parametrize(
    ("shape", "method"), [(Shape(1500, 5, 2), "exact"), (Shape(150, 3000, 4), "exact"), (Shape(700, 5, 2), "nystroem")]
)
def test_the_declared_memory_covers_what_is_allocated(kernel, shape, method):
    random = np.random.default_rng(0)
    x, y = random.normal(size=(shape.rows, shape.columns)), random.integers(0, shape.classes, shape.rows)
    settings = grid(kernel, [0.01, 1])
    fitted(kernel, x[:50], y[:50], settings, method=method)  # Loads the libraries.
    tracemalloc.start()
    family, fit = fitted(kernel, x, y, settings, method=method)
    family.predict(fit, x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak / 2**20 < family.cost(shape, settings, {"method": method}).memory_mb


def test_planning_imports_neither_numba_nor_scipy():
    program = """
import sys
from firstfit.families.family import Shape
from firstfit.families.table import family_named
for name in "svm_linear", "svm_poly", "svm_rbf":
    cost = family_named(name).cost(Shape(200, 2, 2), [{"C": 1, "gamma": 1}], {"method": "auto"})
    assert cost.memory_mb < 100
assert not {"numba", "scipy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
